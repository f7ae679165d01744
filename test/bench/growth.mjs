// How costs grow with size. Ten times the work may take twelve times the CPU time.
import { interleaved, spaceOf, work, yamlSpaceOf } from "./harness.mjs"

const tenfold = async (what, small, rounds, measure) => {
  const results = await interleaved(rounds, [small * 10, small], measure)
  const sizes = `${(small * 10).toLocaleString("en")} vs ${small.toLocaleString("en")}`
  return [[`${what}: ${sizes}`, results[small * 10].cpuMs, results[small].cpuMs, "ms", { most: 12 }]]
}

/** 7.5 KB each, so that a large config holds few of them. */
const described = (count) =>
  Array.from({ length: count }, (_, n) => [
    `described${n}`,
    { command: "never-run", disabled: true, description: "word ".repeat(1500) },
  ])

export const addServices = ({ rounds }) =>
  tenfold("Services in one addService", 500, rounds, (count) => work("addServices", { config: spaceOf({}), count }))

export const logs = ({ rounds }) =>
  tenfold("One log for each call in flight", 1000, rounds, (count) => work("logs", { count }))

export const largeYaml = async () => {
  const lines = described(2050).flatMap(([name, definition]) => [
    `  ${JSON.stringify(name)}:`,
    ...Object.entries(definition).map(([key, value]) => `    ${key}: ${JSON.stringify(value)}`),
  ])
  const { peakMb } = await work("addServices", { config: yamlSpaceOf(`mcpServers:\n${lines.join("\n")}\n`), count: 1 })
  return [["Peak RSS of one add to 15 MB of YAML", peakMb, undefined, "MB", { most: 500 }]]
}

export const neighbour = async () => {
  const config = spaceOf(Object.fromEntries(described(200)))
  const { idlePercent } = await work("neighbour", { config, idleMs: 10_000 })
  return [["Idle CPU with a busy log beside a 1.5 MB config", idlePercent, undefined, "%", { most: 3 }]]
}
