/** The seed of every property test. `TEST_SEED=123 npm test` tries another. */
export const seed = Number(process.env.TEST_SEED ?? 20261225)

if (!Number.isSafeInteger(seed)) throw new Error("TEST_SEED must be a whole number.")

export default () => console.log(`Property tests use the seed ${seed}. Set TEST_SEED for another.`)
