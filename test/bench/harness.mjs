import { spawn } from "node:child_process"
import { once } from "node:events"
import { mkdtempSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { createInterface } from "node:readline"
import { fileURLToPath } from "node:url"

export const root = fileURLToPath(new URL("../..", import.meta.url))

const scratch = mkdtempSync(join(tmpdir(), "mcpstore-bench-"))
const children = new Set()

process.on("exit", () => {
  for (const child of children) child.kill()
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 })
})

export const median = (values) => {
  const sorted = values.toSorted((a, b) => a - b)
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2
}

/** Writes a data space, and gives the path of its config. */
export const spaceOf = (mcpServers, files = {}) => {
  const folder = mkdtempSync(join(scratch, "space-"))
  for (const [name, value] of Object.entries({ "mcp.json": { mcpServers }, ...files })) {
    writeFileSync(join(folder, name), JSON.stringify(value, undefined, 2))
  }
  return join(folder, "mcp.json")
}

/** Writes a space whose config is this YAML, and gives its path. */
export const yamlSpaceOf = (text) => {
  const config = join(mkdtempSync(join(scratch, "space-")), "mcp.yaml")
  writeFileSync(config, text)
  return config
}

/** Starts Node, and resolves with its first line of output and the milliseconds until that came. */
export const startNode = async (args) => {
  const began = performance.now()
  // Extra certificates slow every start of Node, which would flatter a ratio to an empty process.
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined, XDG_STATE_HOME: join(scratch, "state") }
  const child = spawn(process.execPath, args, { cwd: root, env, stdio: ["pipe", "pipe", "pipe"] })
  children.add(child)
  let errors = ""
  child.stderr.on("data", (chunk) => (errors = (errors + chunk).slice(-4000)))
  const exited = once(child, "exit").then(() => children.delete(child))
  const lines = createInterface({ input: child.stdout })
  const [line] = await Promise.race([once(lines, "line"), once(child, "close").then(() => [])])
  if (line === undefined) throw new Error(`node ${args.join(" ").slice(0, 200)} failed:\n${errors}`)
  return { line, wallMs: performance.now() - began, exited, stop: () => (child.kill(), exited) }
}

const workerArgs = (name, input) => [
  "--expose-gc",
  join(root, "test/bench/workers", `${name}.mjs`),
  JSON.stringify(input),
]

/** Runs a worker in a fresh process, to its end. */
export const work = async (name, input) => {
  const { line, wallMs, exited } = await startNode(workerArgs(name, input))
  await exited
  return { wallMs, ...JSON.parse(line) }
}

/** The definition of a stdio test server whose script would make a config far larger than a real one. */
export const largeStdioServer = (script) => {
  const file = join(mkdtempSync(join(scratch, "script-")), "script.json")
  writeFileSync(file, JSON.stringify(script))
  return { command: process.execPath, args: [join(root, "test/bench/workers/stdioServer.mjs"), file] }
}

/** An HTTP test server in a process of its own. */
export const httpServer = async (script) => {
  const { line, stop } = await startNode(workerArgs("httpServer", script))
  return { url: line, stop }
}

/** Measures each contender once in each round, in an order that rotates, and gives the medians by contender. */
export const interleaved = async (rounds, contenders, measure) => {
  const samples = new Map(contenders.map((contender) => [contender, []]))
  for (let round = 0; round < rounds; round++) {
    for (const index of contenders.keys()) {
      const contender = contenders[(index + round) % contenders.length]
      samples.get(contender).push(await measure(contender))
    }
  }
  const medians = (runs) =>
    Object.fromEntries(Object.keys(runs[0]).map((key) => [key, median(runs.map((run) => run[key]))]))
  return Object.fromEntries([...samples].map(([contender, runs]) => [contender, medians(runs)]))
}
