import { appendFileSync, readdirSync, rmSync, statSync, utimesSync } from "node:fs"
import { createTenants } from "mcpstore"
import { expect, onTestFinished, test } from "vitest"
import { startProgram } from "../support/processes.ts"
import { httpServer, makeSpace, openStore } from "../support/space.ts"

const DAY = 86_400_000
const FOLDER = ".mcpstore/mcp.json/history"
const callsFile = (number) => `${FOLDER}/calls-v1-${String(number).padStart(8, "0")}.jsonl`
const line = (fields) =>
  `${JSON.stringify({ time: Date.now(), service: "s", tool: "old", durationMs: 5, outcome: "ok", ...fields })}\n`
const tools = (calls) => calls.map(({ tool }) => tool)

const spaceWithServer = async (files = {}, service = {}) =>
  makeSpace({ "mcp.json": { mcpServers: { s: { url: (await httpServer()).url, ...service } } }, ...files })

test("calls and figures survive a restart and a torn last line", async () => {
  const space = await spaceWithServer()
  const first = await space.open()
  await first.forStore().callTool("s_echo", { text: "private" })
  await first.forStore().callTool("s_fail")
  await first.close()
  expect(space.read(callsFile(1))).not.toContain("private")
  appendFileSync(space.path(callsFile(1)), `null\n{"time":1}\n${line().slice(0, 40)}`)

  const context = (await space.open()).forStore()
  expect(await context.getStats()).toMatchObject({ calls: 2, errors: 1 })
  await context.callTool("s_add", { a: 1, b: 1 })
  expect(tools(await context.listCalls())).toEqual(["add", "fail", "echo"])
  expect(await context.getStats()).toMatchObject({ calls: 3, errors: 1 })
})

test("processes that write to one folder at once lose nothing, and each reads it all", async () => {
  const space = await spaceWithServer()
  const context = (await space.open()).forStore()
  expect((await context.getStats()).calls).toBe(0)
  const program = `
    import { setupStore } from "mcpstore"
    const store = await setupStore({ config: ${JSON.stringify(space.config)} })
    for (let index = 0; index < 40; index++) {
      await store.forStore().callTool("s_echo")
      await store.forStore().listCalls({ limit: 1 })
    }
    await store.close()`
  const ends = await Promise.all([startProgram(program).ended, startProgram(program).ended])
  expect(ends).toMatchObject([{ code: 0 }, { code: 0 }])
  expect([(await context.getStats()).calls, (await context.listCalls()).length]).toEqual([80, 80])
})

test("past 30 MB the oldest records go, and their figures stay", async () => {
  const megabyte = line({ outcome: "CallTimeout", error: "x".repeat(1000) }).repeat(1000)
  const space = await spaceWithServer(
    Object.fromEntries(Array.from({ length: 32 }, (_, index) => [callsFile(index + 1), megabyte])),
  )
  const store = await space.open()
  await store.forStore().callTool("s_echo")
  expect(await store.forStore().getStats()).toMatchObject({ calls: 32_001, errors: 32_000 })
  await store.close()
  const names = readdirSync(space.path(FOLDER))
  expect(names.reduce((sum, name) => sum + statSync(space.path(`${FOLDER}/${name}`)).size, 0)).toBeLessThan(30e6)
  expect(names).toContain("calls-v1-00000032.jsonl")
  expect(await (await space.open()).forStore().getStats()).toMatchObject({ calls: 32_001, p50Ms: expect.closeTo(5, 0) })
})

test("what is older than 7 days is neither shown nor kept, and a later format is left alone", async () => {
  const then = Date.now() - 8 * DAY
  const later = `${FOLDER}/calls-v2-00000001.jsonl`
  const space = await spaceWithServer({
    [callsFile(1)]: line({ time: then }),
    [callsFile(2)]: line({ time: then }) + line({ time: Date.now() - 6 * DAY, tool: "recent" }),
    [later]: line(),
  })
  utimesSync(space.path(callsFile(1)), new Date(then), new Date(then))
  const context = (await space.open()).forStore()
  expect(tools(await context.listCalls())).toEqual(["recent"])
  const { calls, series } = await context.getStats()
  expect([calls, series.length, series.findIndex((point) => point.calls === 1)]).toEqual([1, 169, 24])
  expect(readdirSync(space.path(FOLDER)).filter((name) => name.startsWith("calls"))).toEqual([
    "calls-v1-00000002.jsonl",
    "calls-v2-00000001.jsonl",
  ])
})

test("deleting the folder of a running store empties its history", async () => {
  const space = await spaceWithServer()
  const context = (await space.open()).forStore()
  await context.callTool("s_fail")
  await context.callTool("s_fail")
  expect((await context.getStats()).calls).toBe(2)
  rmSync(space.path(FOLDER), { recursive: true })
  await context.callTool("s_echo")
  expect(await context.getStats()).toMatchObject({ calls: 1, errors: 0 })
})

test("an agent reads only its own calls, under its own names", async () => {
  const space = await spaceWithServer({
    "client_services.json": { c: { local: "s" } },
    "agent_clients.json": { ann: ["c"], bob: ["c"] },
  })
  const store = await space.open()
  await store.forAgent("ann").callTool("local_echo")
  await store.forAgent("bob").callTool("local_fail")
  await store.forStore().callTool("s_whoami")
  const ann = store.forAgent("ann")
  expect(await ann.listCalls({ service: "local" })).toMatchObject([{ agent: "ann", service: "local", tool: "echo" }])
  expect(await ann.listCalls({ agent: "bob" })).toEqual([])
  expect(await ann.getStats()).toMatchObject({ calls: 1, services: [{ service: "local" }], agents: [{ agent: "ann" }] })
  expect(await store.forStore().listCalls({ agent: "bob" })).toMatchObject([{ service: "s", tool: "fail" }])
})

test("tenants that share a state folder read only their own history, also after a restart", async () => {
  const { url } = await httpServer()
  const options = {
    stateDir: makeSpace().dir,
    allow: { privateNetwork: true },
    load: () => ({ mcpServers: { s: { url } } }),
  }
  const first = createTenants(options)
  await (await first.ready("a")).callTool("s_echo")
  await (await first.ready("../A")).callTool("s_fail")
  await first.close()

  const second = createTenants(options)
  onTestFinished(() => second.close())
  const seen = async (id) => tools(await (await second.ready(id)).listCalls())
  expect([await seen("a"), await seen("../A"), await seen("A")]).toEqual([["echo"], ["fail"], []])
})

test("payloads are recorded when asked for, with secrets masked, up to a size", async () => {
  const space = await spaceWithServer({}, { headers: { "x-key": "a-long-secret-value" } })
  const context = (await space.open({ monitoring: { recordPayloads: true } })).forStore()
  await context.callTool("s_echo", { text: "is a-long-secret-value" })
  await context.callTool("s_big", { bytes: 100_000 })
  const [big, echo] = await context.listCalls()
  expect(echo).toMatchObject({ arguments: { text: "is ********" }, result: { content: [{ text: "is ********" }] } })
  expect(big).toMatchObject({ truncated: true, arguments: { bytes: 100_000 } })
  expect(big.result.content[0].text).toMatch(/^x{60000,65536}… \[cut]$/)
  expect(statSync(space.path(callsFile(1))).mode & 0o077).toBe(0)
})

test("a store with no files keeps its history in memory", async () => {
  const context = (await openStore({ config: { mcpServers: { s: { url: (await httpServer()).url } } } })).forStore()
  await context.callTool("s_fail")
  expect((await context.getStats()).calls).toBe(1)
  await context.callTool("s_echo")
  expect([tools(await context.listCalls()), (await context.getStats()).errorRate]).toEqual([["echo", "fail"], 0.5])
})
