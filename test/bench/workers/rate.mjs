/** How many times a second `work` is done by this many loops at once. */
export const rate = async (work, loops, ms) => {
  const start = performance.now()
  let done = 0
  const loop = async () => {
    for (; performance.now() - start < ms; done++) await work()
  }
  await Promise.all(Array.from({ length: loops }, loop))
  return done / ((performance.now() - start) / 1000)
}

/** After a warm-up: one at a time, and 32 at once. */
export const callRates = async (work) => {
  await rate(work, 8, 1200)
  return { one: await rate(work, 1, 1000), many: await rate(work, 32, 1000) }
}
