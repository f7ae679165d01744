import * as Effect from "effect/Effect"
import { setupStore } from "mcpstore"
import { expect, test } from "vitest"
import { startProgram } from "../support/processes.ts"
import { failureOf, names, openStore, stdioServer, textOf } from "../support/space.ts"
import { hold, KEY, makeDatabase, run, servicesOf } from "./database.ts"

const echo = (name, extra = {}) => ({ name, ...stdioServer({ label: name, tools: ["echo"] }), ...extra })
/** A silent database is known by a timeout, and the tests that wait for one keep it short. */
const HASTY = { timeoutSeconds: 2, pollSeconds: 1 }

test.each([
  // The poll is too slow to help here: the lost connection alone must bring the replica up to date.
  ["cut", { pollSeconds: 3600 }],
  ["freeze", HASTY],
])("after a %s a replica serves on, refuses writes, and catches up", async (breakage, options) => {
  const database = await makeDatabase()
  const relay = await database.relay()
  const other = await openStore({ source: database.source() })
  await other.forStore().addService([echo("old"), echo("idle", { start: "lazy" })])
  const store = await openStore({ source: relay.source(options) })
  const context = store.forStore()

  relay[breakage]()
  await other.forStore().addService(echo("missed"))
  await expect.poll(() => store.status().diagnostics[0]?.message).toContain("The database cannot be reached")
  expect(await failureOf(context.addService(echo("refused")))).toMatchObject({
    code: "ServiceUnavailable",
    message: expect.stringContaining("nothing was written"),
  })
  await context.restartService("old")
  for (const tool of ["old_echo", "idle_echo"]) expect(textOf(await context.callTool(tool, { text: "up" }))).toBe("up")

  relay.mend()
  await expect.poll(() => names(context.listServices())).toEqual(["idle", "missed", "old"])
  expect(store.status().diagnostics).toEqual([])
  await context.deleteService("missed")
  await expect.poll(() => names(other.forStore().listServices())).toEqual(["idle", "old"])
})

test.each(["cut", "freeze"])("a cold start after a %s fails, and says why", async (breakage) => {
  const relay = await (await makeDatabase()).relay()
  relay[breakage]()
  expect(await failureOf(setupStore({ source: relay.source(HASTY) }))).toMatchObject({
    code: "ConfigError",
    message: expect.stringContaining("The database cannot be reached"),
  })
})

test("a thousand reads do not each wait for a silent database, and logins that were seen still work", async () => {
  const relay = await (await makeDatabase()).relay()
  const { state } = await servicesOf(relay.source({ ...HASTY, encryptionKey: KEY }))
  await run(state.write("credentials", "login-a", "token"))
  relay.freeze()
  const reads = Array.from({ length: 1000 }, (_, index) => failureOf(run(state.read("cache", `k${index}`))))
  expect(new Set((await Promise.all(reads)).map(({ _tag }) => _tag))).toEqual(new Set(["StateError"]))
  expect(await run(state.read("credentials", "login-a"))).toBe("token")
  expect((await failureOf(run(state.read("credentials", "login-b")))).message).toContain("cannot be reached")
  expect((await failureOf(run(Effect.scoped(state.lock("login-a"))))).message).toContain("cannot be reached")
})

test("the holder of a lock is never given a login from memory", async () => {
  const relay = await (await makeDatabase()).relay()
  const { state } = await servicesOf(relay.source({ encryptionKey: KEY }))
  await run(state.write("credentials", "login-a", "token"))
  const lock = await hold(state.lock("login-a"))
  relay.cut()
  expect((await failureOf(run(state.read("credentials", "login-a")))).message).toContain("cannot be reached")
  await lock.close()
  expect(await run(state.read("credentials", "login-a"))).toBe("token")
})

test("a write that is cut off in flight says that its outcome is unknown", async () => {
  const relay = await (await makeDatabase()).relay()
  const { config } = await servicesOf(relay.source(HASTY))
  const change = () => Effect.sync(() => (relay.freeze(), { steps: [{ role: "main", text: "{}" }] }))
  expect(await failureOf(run(config.commit([], change)))).toMatchObject({
    code: "CallInterrupted",
    message: expect.stringContaining("may or may not have been saved"),
  })
})

test("a program that closes its store while the database is silent ends by itself", async () => {
  const relay = await (await makeDatabase()).relay()
  const { child, output, ended } = startProgram(`
    import { once } from "node:events"
    import { setupStore } from "mcpstore"
    import { postgres } from "mcpstore/postgres"
    const store = await setupStore({ source: postgres({ url: ${JSON.stringify(relay.url)} }) })
    await store.forStore().addService(${JSON.stringify(echo("s"))}).ready()
    console.log("ready")
    await once(process.stdin.resume(), "end")
    await store.forStore().callTool("s_echo", { text: "" })
    void store.reload()
    await store.close()
  `)
  await expect.poll(() => output.stdout).toContain("ready")
  relay.freeze()
  child.stdin.end()
  expect(await ended).toMatchObject({ code: 0, stderr: "" })
})
