import { existsSync, readdirSync } from "node:fs"
import { expect, test } from "vitest"
import { spoilWrites, startLimited } from "../support/disk.ts"
import { root } from "../support/processes.ts"
import { failureOf, httpServer, makeSpace, names } from "../support/space.ts"

const off = { command: "never-run", disabled: true }
const EIGHT_KB = "-f 16"
const NO_BYTE = "-f 0"

const yaml = `mcpServers:\n${Array.from({ length: 200 }, (_, n) => `  s${n}:\n    command: never-run\n    disabled: true\n`).join("")}`

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ name }) => name)
    .toSorted()

const cliUnder = (limit, ...args) => startLimited(limit, [`${root}dist/cli/main.js`, ...args]).ended

/** Runs a program that has `store` open, and gives what it prints, as JSON. */
const programUnder = async (limit, options, body) => {
  const source = `
    import { setupStore } from "mcpstore"
    const store = await setupStore(${JSON.stringify(options)})
    const warnings = []
    store.on("warning", ({ message }) => warnings.push(message))
    const outcome = (work) => work.then(() => "done", (error) => error.message)
    console.log(JSON.stringify(await (async () => { ${body} })()))
    await store.close()`
  const { code, stdout, stderr } = await startLimited(limit, ["--input-type=module", "-e", source]).ended
  expect({ code, stderr }).toMatchObject({ code: 0 })
  return JSON.parse(stdout)
}

test("when the disk takes only part of a config, `add` fails and the file stays whole", async () => {
  const space = makeSpace({ "mcp.yaml": yaml })
  const { code, stderr } = await cliUnder(EIGHT_KB, "add", "new", "-c", space.path("mcp.yaml"), "--", "never-run")
  expect(space.read("mcp.yaml")).toBe(yaml)
  expect({ code, stderr }).toMatchObject({ code: 2, stderr: expect.stringContaining("It cannot be written: EFBIG") })
  expect(readdirSync(space.dir).filter((name) => name !== ".mcpstore")).toEqual(["mcp.yaml"])
})

test("an edit of several files changes none if one does not fit, and nothing is reset without its backup", async () => {
  const agents = `# ${"A long comment. ".repeat(600)}\nx: []\n`
  const space = makeSpace({ "mcp.json": { mcpServers: { a: off } }, "agent_clients.yaml": agents })
  const main = space.read("mcp.json")
  const outcomes = await programUnder(
    EIGHT_KB,
    { config: space.config },
    `return [
      await outcome(store.forAgent("x").addService({ name: "own", command: "never-run", disabled: true })),
      await outcome(store.forStore().resetConfig()),
    ]`,
  )
  expect(outcomes).toEqual([expect.stringContaining("EFBIG"), expect.stringContaining("EFBIG")])
  expect([space.read("mcp.json"), space.read("agent_clients.yaml")]).toEqual([main, agents])
  expect(readdirSync(space.path(".mcpstore/mcp.json/backups"))).toEqual([])
  expect(filesIn(space.dir).filter((name) => !name.endsWith(".jsonl"))).toEqual([
    ".gitignore",
    "agent_clients.yaml",
    "mcp.json",
  ])
})

test("a record of the credentials or the cache keeps its old text", async () => {
  const space = makeSpace()
  const source = `
    import * as Effect from "effect/Effect"
    import { makeFileState, stateFolders } from "./dist/kernel/index.js"
    const state = makeFileState(stateFolders(${JSON.stringify(space.config)}, ${JSON.stringify(space.dir)}))
    const run = (effect) => Effect.runPromise(Effect.scoped(effect)).catch((error) => error.message)
    const long = "x".repeat(9000)
    for (const area of ["credentials", "cache"]) {
      await run(state.write(area, "k", "old"))
      console.log(await run(state.write(area, "k", long)))
      console.log(await run(Effect.andThen(state.lock("k"), state.write(area, "k", long))))
      console.log(await run(state.read(area, "k")))
    }`
  const { stdout } = await startLimited(EIGHT_KB, ["--input-type=module", "-e", source]).ended
  const each = [expect.stringContaining("EFBIG"), expect.stringContaining("EFBIG"), "old"]
  expect(stdout.trimEnd().split("\n")).toEqual([...each, ...each])
  expect(filesIn(space.dir)).toEqual([".gitignore", "k.json", "k.json"])
})

test("calls that the history's file took only some of are each counted once", async () => {
  const space = makeSpace({ "mcp.json": { mcpServers: { s: { url: (await httpServer({ tools: ["echo"] })).url } } } })
  const { calls, warnings } = await programUnder(
    "-f 2",
    { config: space.config },
    `await Promise.all(Array.from({ length: 40 }, () => store.forStore().callTool("s_echo")))
     await store.forStore().getStats()
     return { calls: (await store.forStore().listCalls()).length, warnings }`,
  )
  expect(warnings).toContainEqual(expect.stringContaining("kept in memory only"))
  // A line that lacks only its line break shows once the next is written.
  expect([39, 40]).toContain(calls)
})

test("`init` leaves no cut file, and no folder stays without the file that hides it from git", async () => {
  const space = makeSpace()
  expect((await cliUnder(NO_BYTE, "init", "-c", space.config)).stderr).toContain("EFBIG")
  expect(readdirSync(space.dir)).toEqual([])

  space.write("mcp.json", { mcpServers: { a: off } })
  const reset = await programUnder(NO_BYTE, { config: space.config }, "return outcome(store.forStore().resetConfig())")
  expect(reset).toContain("EFBIG")
  expect(existsSync(space.path(".mcpstore"))).toBe(false)
})

test.each(["failed", "short"])("after a %s write, the store serves what it did and writes again", async (kind) => {
  const space = makeSpace({ "mcp.json": { mcpServers: { a: off } } })
  const context = (await space.open()).forStore()
  let fault = kind
  await spoilWrites(() => fault)
  expect(await failureOf(context.addService({ name: "b", ...off }))).toMatchObject({ code: "ConfigError" })
  expect(names(context.listServices())).toEqual(["a"])
  fault = "none"
  await context.addService({ name: "c", ...off })
  expect(Object.keys(space.json("mcp.json").mcpServers)).toEqual(["a", "c"])
})

test("totals that do not fit are not kept in place of the records that they sum up", async () => {
  const record = (n) => ({
    time: Date.now(),
    service: "s",
    tool: `t${n}`,
    durationMs: 5,
    outcome: "ok",
    error: "x".repeat(5000),
  })
  const megabyte = Array.from({ length: 200 }, (_, n) => `${JSON.stringify(record(n))}\n`).join("")
  const history = ".mcpstore/mcp.json/history"
  const calls = Array.from({ length: 28 }, (_, n) => [
    `${history}/calls-v1-${String(n + 1).padStart(8, "0")}.jsonl`,
    megabyte,
  ])
  const space = makeSpace({ "mcp.json": { mcpServers: { a: off } }, ...Object.fromEntries(calls) })
  const { total, warnings } = await programUnder(
    EIGHT_KB,
    { config: space.config },
    `await store.forStore().addService({ name: "b", command: "never-run" })
     await store.forStore().ready()
     return { total: (await store.forStore().getStats()).calls, warnings }`,
  )
  expect(total).toBe(28 * 200)
  expect(warnings).toContainEqual(expect.stringContaining("EFBIG"))
  expect(filesIn(space.path(history)).filter((name) => !name.startsWith("states"))).toHaveLength(28)
})
