import { setupStore } from "mcpstore"
import { defineAdapter, defineTransport } from "mcpstore/plugin"
import { expect, test, vi } from "vitest"
import { cli } from "../support/processes.js"
import { failureOf, stdioServer } from "../support/space.js"
import { adapterPlugin, errorsOf, exporting, greeterPlugin, makeProject } from "./support.js"

const config = (...plugins) => ({ mcpServers: {}, mcpstore: { plugins } })
const converted = (store, name) => store.forStore().for(name).listTools()

test.each([
  ["throws as it is imported", "throw new Error('boom')", "boom"],
  ["is not JavaScript", "export default {{", "Unexpected token"],
  ["imports what is not installed", "import 'not-installed'", "Install what it imports"],
  ["has no default export", "export const plugin = 1", "neither a plugin nor a function"],
  ["exports a plain object", "export default { name: 'x' }", "neither a plugin nor a function"],
  ["throws in its function", "export default async () => { throw 'boom' }", "boom"],
  ["has no name", exporting("defineAdapter({ convert() {} })"), "has no name"],
  ["lacks its function", exporting("defineAdapter({ name: 'x' })"), "has no convert function"],
  ["is from the future", exporting("defineAdapter({ name: 'x', apiVersion: 2, convert() {} })"), "Upgrade mcpstore"],
  ["has a bad apiVersion", exporting("defineAdapter({ name: 'x', apiVersion: 'v2', convert() {} })"), "apiVersion"],
  ["takes a built-in name", exporting("defineTransport({ name: 'stdio', open() {} })"), "registered by built-in"],
  ["has no extensions", exporting("defineFormat({ name: 'x', parse() {} })"), "needs a list of extensions"],
  ["claims a taken extension", exporting("defineFormat({ name: 'x', extensions: ['.json'], parse() {} })"), "claims"],
  ["registers twice", exporting("[1, 2].map(() => defineAdapter({ name: 'x', convert() {} }))"), "already registered"],
])("a plugin that %s is named at its line, adds nothing, and stops no other", async (_, source, reason) => {
  const space = makeProject({
    "bad.mjs": source,
    "good.mjs": adapterPlugin("good"),
    "mcp.json": config("./bad.mjs", "./good.mjs"),
  })
  const store = await space.open()
  const [diagnostic, ...others] = store.status().diagnostics
  expect(others).toEqual([])
  expect(diagnostic).toMatchObject({ severity: "error", file: space.config, line: 5 })
  expect(diagnostic.message).toContain("./bad.mjs")
  expect(diagnostic.message).toContain(reason)
  expect(converted(store, "good")).toBe("good")
  expect(() => converted(store, "x")).toThrow("no adapter")
})

test("a transport that throws costs only the services that use it", async () => {
  const space = makeProject({
    "bad.mjs": exporting("defineTransport({ name: 'bad', infer() { throw 1 }, open() { throw new Error('boom') } })"),
    "mcp.json": { ...config("./bad.mjs"), mcpServers: { a: { type: "bad" }, b: { url: "x://y" }, c: stdioServer() } },
  })
  expect((await space.open()).forStore().listServices()).toMatchObject([
    { name: "a", state: "unreachable", error: expect.stringContaining("boom") },
    { name: "b", reason: "misconfigured" },
    { name: "c", state: "healthy" },
  ])
})

test("validate passes without the secret that a plugin's options need", async () => {
  const content = { ...config(["./greeter.mjs", { greeting: "${NOT_SET}" }]), mcpServers: { hi: { type: "greeter" } } }
  const space = makeProject({ "greeter.mjs": greeterPlugin, "mcp.json": content })
  const { code, stdout } = await cli(["validate"], { cwd: space.dir })
  expect({ code, stdout }).toEqual({ code: 0, stdout: expect.stringContaining("NOT_SET") })
})

test("refuses options for a plugin that takes none", async () => {
  const store = await makeProject({ "a.mjs": adapterPlugin("a"), "mcp.json": config(["./a.mjs", { b: 1 }]) }).open()
  expect(errorsOf(store)).toEqual(['The plugin "./a.mjs" failed: it takes no options.'])
})

test("masks a secret that a failing plugin repeats", async () => {
  vi.stubEnv("PLUGIN_KEY", "a-long-secret-key")
  const store = await makeProject({
    "a.mjs": "export default ({ key }) => { throw new Error(`refused ${key}`) }",
    "mcp.json": config(["./a.mjs", { key: "${PLUGIN_KEY}" }]),
  }).open()
  expect(errorsOf(store)).toEqual(['The plugin "./a.mjs" failed: refused ********.'])
})

test("gives a name to the earlier of two plugins however slow, and to the later once it is alone", async () => {
  const space = makeProject({
    "slow.mjs": `await new Promise((resolve) => setTimeout(resolve, 100))\n${adapterPlugin("x", "slow")}`,
    "quick.mjs": adapterPlugin("x", "quick"),
    "mcp.json": config("./slow.mjs", "./quick.mjs"),
  })
  const store = await space.open()
  expect(converted(store, "x")).toBe("slow")
  expect(errorsOf(store)).toEqual([expect.stringMatching(/from \.\/quick\.mjs is already registered by \.\/slow\.mjs/)])

  space.save("mcp.json", config("./quick.mjs"))
  await expect.poll(() => converted(store, "x")).toBe("quick")
  await expect.poll(() => errorsOf(store)).toEqual([])
})

test("reports the second of two equal entries, and keeps the first", async () => {
  const store = await makeProject({ "a.mjs": adapterPlugin("a"), "mcp.json": config("./a.mjs", "./a.mjs") }).open()
  expect(store.status().diagnostics).toMatchObject([
    { line: 6, message: expect.stringContaining("already registered") },
  ])
  expect(converted(store, "a")).toBe("a")
})

test("tries a mended file and a newly installed package again at the next edit", async () => {
  const space = makeProject({ "a.mjs": "throw new Error('boom')", "mcp.json": config("./a.mjs", "late") })
  const store = await space.open()
  expect(errorsOf(store)).toHaveLength(2)
  space.write("a.mjs", adapterPlugin("a"))
  space.write("node_modules/late/package.json", { type: "module", exports: "./index.js" })
  space.write("node_modules/late/index.js", adapterPlugin("late"))
  space.save("mcp.json", `${space.read("mcp.json")}\n`)
  await expect.poll(() => errorsOf(store)).toEqual([])
  expect([converted(store, "a"), converted(store, "late")]).toEqual(["a", "late"])
})

test("gives up on plugins that hang, and applies edits meanwhile", async () => {
  const space = makeProject({
    "import.mjs": "await new Promise(() => {})",
    "factory.mjs": "export default () => new Promise(() => {})",
    "layer.mjs": `import { Effect, Layer } from "effect"
      export default Layer.effectDiscard(Effect.acquireRelease(Effect.never, () => Effect.void))`,
    "unload.mjs": `import { Effect, Layer } from "effect"
      export default Layer.effectDiscard(Effect.addFinalizer(() => Effect.never))`,
    "good.mjs": adapterPlugin("good"),
    "mcp.json": config(),
    "unload.json": config("./unload.mjs"),
  })
  const byFlag = cli(["--plugin", "./layer.mjs", "plugin", "list"], { cwd: space.dir })
  const closing = space.open({ config: space.path("unload.json") }).then((other) => other.close())
  const store = await space.open()
  const hanging = ["./import.mjs", "./factory.mjs", "./layer.mjs"]
  space.save("mcp.json", config(...hanging, "./good.mjs"))
  await expect.poll(() => converted(store, "good")).toBe("good")
  await store.setClient("team", [])
  expect(errorsOf(store)).toEqual([])

  const late = (name) => `The plugin "${name}" failed: it did not load within 10 s`
  await expect.poll(() => errorsOf(store)).toEqual(hanging.map((name) => `${late(name)}.`))
  expect(await byFlag).toMatchObject({ code: 1, stderr: expect.stringContaining(late("./layer.mjs")) })
  await closing
})

test("rejects setupStore for a plugin given in code, naming both claimants", async () => {
  const clash = defineTransport({ name: "http", open: () => Promise.reject(new Error("unused")) })
  const future = defineAdapter({ name: "a", apiVersion: 2, convert: () => [] })
  const failure = (plugin) => failureOf(setupStore({ config: { mcpServers: {} }, plugins: [plugin] }))
  expect(await failure(clash)).toMatchObject({
    code: "PluginError",
    message: expect.stringContaining('"http" from code is already registered by built-in'),
  })
  expect((await failure(future)).message).toContain("needs plugin API 2, and this mcpstore has 1")
})
