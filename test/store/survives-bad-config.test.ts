import { rmSync } from "node:fs"
import { setupStore } from "mcpstore"
import { expect, test } from "vitest"
import { collect, failureOf, makeSpace, names, stdioServer, whoami } from "../support/space.ts"

const server = (label) => stdioServer({ label, tools: ["whoami", "echo"] })

const running = async (files = {}) => {
  const space = makeSpace({ "mcp.json": { mcpServers: { a: server("a") } }, ...files })
  const store = await space.open({ watch: false })
  const edit = (name, content) => (space.save(name, content), store.reload())
  return { space, store, edit, context: store.forStore(), pid: (await whoami(store.forStore(), "a")).pid }
}

const broken = [
  [
    '{\n  "mcpServers": {\n    "a": {}\n    "b": {}\n  }\n}',
    { line: 4, column: 5, message: 'Expected "," before this.' },
  ],
  ["", { line: 1, message: expect.stringContaining("empty") }],
  ['{ "mcpServers": { "a": {}, "a": {} } }', { column: 28, message: expect.stringContaining("twice") }],
  ['{\n<<<<<<< HEAD\n"mcpServers": {}\n}', { line: 2, message: expect.stringContaining("conflict") }],
  ['{ "mcpServers": 3 }', { message: expect.stringContaining("mcpServers") }],
  ["[".repeat(100_000), { message: expect.stringContaining("64") }],
  [`{ "x": "${"x".repeat(17 * 2 ** 20)}" }`, { message: expect.stringContaining("16 MB") }],
]

test("a file that cannot be used leaves everything running, and is never overwritten", async () => {
  const { space, store, context, edit, pid } = await running()
  const { acceptedRevision } = store.status()
  const rejected = collect(store, "configRejected")

  for (const [text, diagnostic] of broken) {
    const status = await edit("mcp.json", text)
    expect(status.diagnostics).toMatchObject([{ severity: "error", file: space.config, ...diagnostic }])
    expect(status.acceptedRevision).toBe(acceptedRevision)
    expect(status.attemptedRevision).not.toBe(acceptedRevision)
    expect(await failureOf(context.addService({ name: "b", ...server("b") }))).toMatchObject({ code: "ConfigError" })
    expect(await failureOf(setupStore({ config: space.config }))).toMatchObject({
      code: "ConfigError",
      diagnostics: [diagnostic],
    })
    expect(space.read("mcp.json") === text).toBe(true)
  }
  expect(rejected).toHaveLength(broken.length)
  expect(await edit("mcp.json", { mcpServers: { a: server("a") } })).toMatchObject({
    attemptedRevision: acceptedRevision,
    diagnostics: [],
  })
  expect((await whoami(context, "a")).pid).toBe(pid)
})

test("a main file that vanishes keeps the last good revision, and an empty map stops everything", async () => {
  const { space, store, context, edit, pid } = await running()
  rmSync(space.config)
  expect((await store.reload()).diagnostics).toMatchObject([{ message: expect.stringContaining("gone") }])
  expect((await whoami(context, "a")).pid).toBe(pid)
  expect(await edit("mcp.json", { mcpServers: {} })).toMatchObject({ services: [], diagnostics: [] })
})

test.each([
  ["an invalid key", { args: 3 }, "args"],
  ["an unknown transport", { type: "carrier-pigeon" }, "carrier-pigeon"],
  ["an unset variable", { env: { KEY: "${NOT_SET_ANYWHERE}" } }, "NOT_SET_ANYWHERE"],
])("an entry with %s keeps its old server, while its filter and the other entries apply", async (_, keys, named) => {
  const { context, edit, pid } = await running()
  const a = { ...server("a"), ...keys, excludeTools: ["echo"] }
  const status = await edit("mcp.json", { mcpServers: { a, fresh: a, b: server("b") } })
  expect(status.diagnostics.map(({ message }) => message)).toEqual([
    expect.stringContaining(named),
    expect.stringContaining(named),
  ])
  expect(context.getService("a")).toMatchObject({
    state: "healthy",
    reason: "previous-definition",
    error: expect.stringContaining(named),
    pid,
  })
  expect(context.getService("fresh")).toMatchObject({ state: "disconnected", reason: "misconfigured" })
  expect(await failureOf(context.callTool("fresh_whoami"))).toMatchObject({
    code: "ServiceUnavailable",
    message: expect.stringContaining(named),
  })
  await context.waitService("b")
  expect(names(context.listTools())).toEqual(["a_whoami", "b_echo", "b_whoami"])

  await edit("mcp.json", { mcpServers: { a: { ...a, disabled: true } } })
  expect(await context.waitService("a", { state: "disconnected" })).toMatchObject({ reason: "disabled", toolCount: 0 })
})

test("a typo never widens access", async () => {
  const { store, edit } = await running({ "agent_clients.json": { x: ["c"] }, "client_services.json": { c: ["a"] } })
  const agent = store.forAgent("x")
  const expectWithheld = async (status) => {
    expect(status.diagnostics).toMatchObject([{ severity: "error", message: expect.stringContaining("withheld") }])
    expect([...agent.listTools(), ...agent.listResources(), ...agent.listPrompts()]).toEqual([])
    expect(await failureOf(agent.callTool("a_echo"))).toMatchObject({ code: "ToolNotFound" })
    expect(await failureOf(agent.readResource("test://a/readme"))).toMatchObject({ code: "ToolNotFound" })
  }
  for (const keys of [{ includeTool: ["echo"] }, { includeTools: "echo" }, { readonly: true }]) {
    await expectWithheld(await edit("client_services.json", { c: { a: { service: "a", ...keys } } }))
  }
  await edit("client_services.json", { c: ["a"] })
  for (const keys of [{ exludeTools: ["echo"] }, { disabeld: true }, { owners: "y" }, { owner: 3 }]) {
    await expectWithheld(await edit("mcp.json", { mcpServers: { a: { ...server("a"), ...keys } } }))
  }
})

test("a reference to nothing is dropped with a warning, and still reserves its name", async () => {
  const { store, edit } = await running({ "agent_clients.json": { x: ["first", "second"] } })
  const { diagnostics } = await edit("client_services.json", { first: { s: "deleted" }, second: { s: "a", t: "a" } })
  expect(diagnostics.map(({ severity }) => severity)).toEqual(["warning", "warning"])
  expect(names(store.forAgent("x").listServices())).toEqual(["t"])
})

test("one service bound twice gives the union of the filters", async () => {
  const only = (tool) => ({ s: { service: "a", includeTools: [tool] } })
  const { store } = await running({
    "agent_clients.json": { x: ["p", "q"], y: ["p"] },
    "client_services.json": { p: only("echo"), q: only("whoami") },
  })
  expect(names(store.forAgent("x").listTools())).toEqual(["s_echo", "s_whoami"])
  expect(names(store.forAgent("y").listTools())).toEqual(["s_echo"])
})
