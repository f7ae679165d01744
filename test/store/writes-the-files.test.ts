import { chmodSync, lstatSync, readdirSync, statSync, symlinkSync } from "node:fs"
import { expect, test } from "vitest"
import { startProgram } from "../support/processes.ts"
import { collect, failureOf, makeSpace, names, openStore, stdioServer, textOf } from "../support/space.ts"

const off = { command: "never-run", disabled: true }

const commented = `{
  // The team's servers.
  "mcpServers": {
    "kept": { "url": "https://kept.example/mcp", "disabled": true, "headers": { "Key": "\${KEPT_TOKEN}" } } /* why */
  },
  "x-notes": [1,   2]
}
`

test("adding and removing a service leaves every other byte, the mode and a symlink as they were", async () => {
  const space = makeSpace({ "real/mcp.json": commented })
  chmodSync(space.path("real/mcp.json"), 0o640)
  symlinkSync("real/mcp.json", space.config)
  const context = (await space.open()).forStore()
  await context.addService({ name: "new", ...off })
  expect(names(context.listServices())).toEqual(["kept", "new"])
  await context.deleteService("new")
  expect(space.read("mcp.json")).toBe(commented)
  expect(lstatSync(space.config).isSymbolicLink()).toBe(true)
  expect(statSync(space.config).mode & 0o777).toBe(0o640)
})

test("two processes that each add 50 services lose none", async () => {
  const space = makeSpace({ "mcp.json": commented })
  const writer = (agent) => `
    import { setupStore } from "mcpstore"
    const store = await setupStore({ config: ${JSON.stringify(space.config)} })
    for (let n = 0; n < 50; n++) await store.forAgent("${agent}").addService({ name: "s" + n, command: "never-run", disabled: true })
    await store.close()`
  const env = { KEPT_TOKEN: "the-resolved-secret" }
  const ends = await Promise.all(["p", "q"].map((agent) => startProgram(writer(agent), { env }).ended))
  expect(ends).toMatchObject([{ code: 0 }, { code: 0 }])

  const store = await space.open()
  expect(store.listAgents().map(({ services }) => services.length)).toEqual([50, 50])
  expect(store.forStore().listServices()).toHaveLength(101)
  for (const kept of ["// The team's servers.", "${KEPT_TOKEN}", "/* why */", "[1,   2]"])
    expect(space.read("mcp.json")).toContain(kept)
  expect(space.read("mcp.json")).not.toContain("the-resolved-secret")
})

test("a crash between any two renames gives no agent extra access", async () => {
  // Deleting x's own service must not uncover, even for a moment, more than x has afterwards.
  const files = {
    "mcp.json": { mcpServers: { secret: off, plain: off } },
    "client_services.json": { "@x": { tools: { service: "plain", includeTools: ["read"] } }, team: ["secret"] },
    "agent_clients.json": { x: ["@x"], y: ["team", "@y"] },
  }
  const rights = async (space) => {
    const store = await space.open({ watch: false })
    return store.listAgents().flatMap(({ id, services }) => services.map(({ service }) => `${id} ${service}`))
  }
  const run = async (renames) => {
    const space = makeSpace(files)
    const { signal } = await startProgram(`
      import fs from "node:fs"
      const rename = fs.rename
      let left = ${renames}
      fs.rename = (from, to, done) => (left-- === 0 ? process.kill(process.pid, "SIGKILL") : rename(from, to, done))
      const { setupStore } = await import("mcpstore")
      const store = await setupStore({ config: ${JSON.stringify(space.config)} })
      await store.forAgent("z").addService({ name: "own", command: "never-run", disabled: true })
      await store.forStore().resetConfig()
      await store.close()`).ended
    return { crashed: signal === "SIGKILL", rights: await rights(space) }
  }
  const outcomes = []
  while (outcomes.at(-1)?.crashed !== false && outcomes.length < 20) outcomes.push(await run(outcomes.length))
  expect(outcomes.length).toBeGreaterThan(5)
  expect(outcomes.at(-1)).toEqual({ crashed: false, rights: [] })
  for (const outcome of outcomes)
    expect(["x plain", "y secret", "z ownbyz"]).toEqual(expect.arrayContaining(outcome.rights))
})

test("a chain waits for what it added, and a script can run twice", async () => {
  const space = makeSpace()
  const store = await space.open()
  const script = () =>
    store
      .forAgent("x")
      .addService({ name: "a", ...stdioServer({ tools: ["echo"], startDelayMs: 200 }) })
      .addService({ mcpServers: { b: stdioServer({ tools: ["add"] }) } })
  expect(names(await script().listTools())).toEqual(["a_echo", "b_add"])
  const { acceptedRevision } = store.status()
  expect(textOf(await script().callTool("b_add", { a: 1, b: 1 }))).toBe("2")
  expect(await script()).toBe(store.forAgent("x"))
  expect(
    await script()
      .for({ name: "count", convert: (tools) => tools.length })
      .listTools(),
  ).toBe(2)
  expect(store.status().acceptedRevision).toBe(acceptedRevision)
})

test("a failed link rejects the chain once, and skips the rest", async () => {
  const context = (await openStore({ config: { mcpServers: { a: off } } })).forStore()
  const chain = context
    .addService({ name: "b", ...off })
    .addService({ name: "a", ...off, command: "other" })
    .addService({ name: "c", ...off })
  expect(await failureOf(chain.listTools())).toMatchObject({ code: "Conflict", _tag: "Conflict" })
  expect(names(context.listServices())).toEqual(["a", "b"])
  await context.addService({ name: "a", ...off, command: "other" }, { replace: true })
  expect(context.showConfig().mcpServers.a.command).toBe("other")
})

test("an invalid write is refused, and changes no file", async () => {
  const space = makeSpace({ "mcp.json": commented })
  const store = await space.open()
  const context = store.forStore()
  const attempts = [
    () => context.addService({ name: "b" }),
    () => context.addService({ command: "x" }),
    () => context.addService({ name: "b", type: "memory", options: { server: () => undefined } }),
    () => context.patchService("kept", { callTimeoutSeconds: -1 }),
    () => store.grant("x", "kept", { includeTool: ["a"] }),
    () => store.setAgent("x", ["@y"]),
  ]
  for (const attempt of attempts) expect(await failureOf(attempt())).toMatchObject({ code: "ConfigError" })
  expect(space.read("mcp.json")).toBe(commented)
  expect(readdirSync(space.dir).filter((name) => !name.startsWith("."))).toEqual(["mcp.json"])
})

test("a refused write goes through once the caller has mended the very object that it gave", async () => {
  const space = makeSpace({ "mcp.json": { mcpServers: { a: off } } })
  const store = await space.open()
  await store
    .setClient("team", { a: { service: "a", includeTools: ["*"] } })
    .grant("x", "a", { rules: [{ allow: "true" }] })

  const binding = { service: "a", includeTools: ["*"], readonly: true }
  expect(await failureOf(store.setClient("team", { a: binding }))).toMatchObject({ code: "ConfigError" })
  delete binding.readonly
  binding.readOnly = true
  await store.setClient("team", { a: binding })

  const rule = { allow: "args.n >" }
  expect(await failureOf(store.grant("x", "a", { rules: [rule] }))).toMatchObject({ code: "ConfigError" })
  await store.grant("x", "a", { rules: [Object.assign(rule, { allow: "args.n > 1", message: "Too few." })] })

  expect(space.json("client_services.json")).toEqual({
    team: { a: { service: "a", includeTools: ["*"], readOnly: true } },
    "@x": { a: { service: "a", rules: [{ allow: "args.n > 1", message: "Too few." }] } },
  })
})

test("clients, agents and grants are edited, and a deletion takes its bindings along", async () => {
  const space = makeSpace({ "mcp.json": { mcpServers: { a: off, b: off } } })
  const store = await space.open()
  await store
    .setClient("team", ["a"])
    .setAgent("x", ["team"])
    .grant("x", "b", { as: "bee", excludeTools: ["rm"] })
  expect(space.json("client_services.json")).toEqual({
    team: ["a"],
    "@x": { bee: { service: "b", excludeTools: ["rm"] } },
  })
  expect(space.json("agent_clients.json")).toEqual({ x: ["team", "@x"] })
  expect(await failureOf(store.revoke("x", "a"))).toMatchObject({
    code: "Conflict",
    message: expect.stringContaining('"team"'),
  })

  await store.forStore().deleteService("b")
  expect(store.listClients()).toEqual([
    { name: "team", services: [{ name: "a", service: "a" }] },
    { name: "@x", services: [] },
  ])
  expect(await store.deleteClient("team").listAgents()).toEqual([{ id: "x", clients: ["@x"], services: [] }])
  expect(await store.deleteAgent("x").listAgents()).toEqual([])
})

test("a reset removes only an agent's own, or everything after a backup", async () => {
  const space = makeSpace({ "mcp.json": { mcpServers: { a: off } } })
  const store = await space.open()
  await store
    .forAgent("x")
    .addService({ name: "own", ...off })
    .resetConfig()
  expect(names(store.forStore().listServices())).toEqual(["a"])
  const before = space.read("mcp.json")
  expect(await store.forStore().resetConfig().listServices()).toEqual([])
  const backups = ".mcpstore/mcp.json/backups"
  expect(space.read(`${backups}/${readdirSync(space.path(backups)).toSorted().at(-1)}/mcp.json`)).toBe(before)
})

test("a shown config can be written back, but its masks cannot be sent elsewhere", async () => {
  const space = makeSpace()
  const store = await space.open()
  const warnings = collect(store, "warning")
  const context = store.forStore()
  await context.addService({
    name: "a",
    url: "https://a.example/mcp",
    headers: { Authorization: "Bearer literal-secret" },
    disabled: true,
  })
  expect(warnings).toMatchObject([{ message: expect.stringContaining("headers.Authorization") }])

  const shown = context.showConfig().mcpServers.a
  expect(JSON.stringify([shown, warnings])).not.toContain("literal-secret")
  await context.updateService("a", { ...shown, description: "edited" })
  expect(space.json("mcp.json").mcpServers.a).toMatchObject({
    description: "edited",
    headers: { Authorization: "Bearer literal-secret" },
  })
  expect(await failureOf(context.updateService("a", { ...shown, url: "https://b.example/mcp" }))).toMatchObject({
    code: "ConfigError",
  })
})

test("a read-only store, and a service declared in code, refuse writes", async () => {
  const space = makeSpace({ "mcp.json": { mcpServers: {} } })
  const frozen = await space.open({ readOnly: true })
  expect(await failureOf(frozen.forStore().addService({ name: "a", ...off }))).toMatchObject({ code: "ReadOnly" })

  const store = await space.open({ services: { coded: stdioServer({ tools: ["echo"] }) } })
  await store.grant("x", "coded")
  expect(names(store.forAgent("x").listTools())).toEqual(["coded_echo"])
  expect(await failureOf(store.forStore().deleteService("coded"))).toMatchObject({ code: "ReadOnly" })
  expect(space.json("mcp.json")).toEqual({ mcpServers: {} })
})
