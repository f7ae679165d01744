import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { Adapter, defineMonitor } from "mcpstore/plugin"
import { expect, test } from "vitest"
import { failureOf, openStore, textOf } from "../support/space.ts"
import { errorsOf, greeterPlugin, makeProject } from "./support.ts"

const Db = Context.Service("Db")
const needsDb = Adapter.layer(Effect.map(Db, (db) => ({ name: "db", convert: () => db.url })))

test("a plugin in code provides a service to those after it, and to none before it", async () => {
  const database = Layer.succeed(Db, { url: "from code" })
  const store = await openStore({ config: {}, plugins: [database, needsDb] })
  expect(store.forStore().for("db").listTools()).toBe("from code")
  expect(await failureOf(openStore({ config: {}, plugins: [needsDb, database] }))).toMatchObject({
    code: "PluginError",
    message: expect.stringContaining("Db"),
  })
})

const prelude = `import { Context, Effect, Layer } from "effect"
import { Adapter } from "mcpstore/plugin"
const Db = Context.Service("Db")
`
const files = {
  "db.mjs": `${prelude}export default (options) => Layer.succeed(Db, options)`,
  "user.mjs": `${prelude}export default Adapter.layer(Effect.map(Db, (db) => ({ name: "db", convert: () => db.url })))`,
}
const listing = (...plugins) => ({ mcpServers: {}, mcpstore: { plugins } })

test("a plugin in the config's list provides to those after it, which follow its options", async () => {
  const space = makeProject({ ...files, "mcp.json": listing(["./db.mjs", { url: "first" }], "./user.mjs") })
  const store = await space.open()
  const url = () => store.forStore().for("db").listTools()
  expect([errorsOf(store), url()]).toEqual([[], "first"])

  space.save("mcp.json", listing(["./db.mjs", { url: "second" }], "./user.mjs"))
  await expect.poll(url).toBe("second")
  space.save("mcp.json", listing("./user.mjs"))
  await expect.poll(() => errorsOf(store).join()).toContain("Db")
})

test("a plugin in the config's list gets what those in code provide", async () => {
  const space = makeProject({ ...files, "mcp.json": listing("./user.mjs") })
  const store = await space.open({ plugins: [Layer.succeed(Db, { url: "from code" })] })
  expect(store.forStore().for("db").listTools()).toBe("from code")
})

test("a transport is not opened once its plugin has been unloaded", async () => {
  const mcpServers = { s: { type: "greeter" } }
  const space = makeProject({ "g.mjs": greeterPlugin, "mcp.json": { mcpServers, mcpstore: { plugins: ["./g.mjs"] } } })
  const store = await space.open()
  space.save("mcp.json", { mcpServers })
  await expect.poll(() => space.journal("unload")).toHaveLength(1)

  expect((await failureOf(store.forStore().restartService("s"))).message).toContain("unloaded")
  expect(textOf(await store.forStore().callTool("s_greet"))).toBe("hello")
})

test("a monitor's answers take the place of the built-in history's", async () => {
  const calls = [{ time: 1, service: "s", tool: "from the plugin", durationMs: 1, outcome: "ok" }]
  const setup = ({ provide }) => {
    provide({ listCalls: async () => calls })
    return { onEvent: () => undefined }
  }
  const context = (await openStore({ config: {}, plugins: [defineMonitor({ name: "own", setup })] })).forStore()
  expect(await context.listCalls()).toEqual(calls)
  expect((await context.getStats()).calls).toBe(0)
})
