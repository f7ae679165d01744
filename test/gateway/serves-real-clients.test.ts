import { createMCPClient } from "@ai-sdk/mcp"
import { expect, onTestFinished, test } from "vitest"
import { startDaemon } from "../server/daemon.ts"
import { failureOf, httpServer, makeSpace, stdioServer, textOf } from "../support/space.ts"
import { call, connect, connectOld, follow, toolNames } from "./clients.ts"

const TOKEN = "a-token-for-ann-0123456789"
const tokens = [{ agent: "ann", secret: TOKEN }]

const start = async (mcpServers, space = makeSpace()) => {
  space.write("client_services.json", { c: Object.keys(mcpServers).filter((name) => name !== "hidden") })
  space.write("agent_clients.json", { ann: ["c"] })
  space.write("mcp.json", { mcpServers, mcpstore: { tokens } })
  const daemon = await startDaemon(space)
  const url = `${daemon.url}/agents/ann/mcp`
  const options = { token: TOKEN }
  const clients = await Promise.all([
    connectOld(url, options),
    connect(url, "legacy", options),
    connect(url, "modern", options),
  ])
  for (const client of clients) await follow(client)
  return { space, daemon, url, clients }
}

test("the SDK's 1.x and 2.x clients and the AI SDK's list and call, and their token goes no further", async () => {
  const remote = await httpServer({ era: "modern", tools: ["whoami"] })
  const { url, clients, daemon } = await start({
    local: stdioServer({ tools: ["add"] }),
    remote: { url: remote.url },
    hidden: stdioServer({ tools: ["echo"] }),
  })
  for (const client of clients) {
    await expect.poll(() => toolNames(client)).toEqual(["local_add", "remote_whoami"])
    expect(textOf(await call(client, "local_add", { a: 1, b: 2 }))).toBe("3")
    const seen = textOf(await client.callTool({ name: "remote_whoami" }))
    expect(JSON.parse(seen).headers).toHaveProperty("host")
    expect(seen).not.toContain(TOKEN)
    expect(await failureOf(client.callTool({ name: "hidden_echo" }))).toMatchObject({ code: -32602 })
  }

  const ai = await createMCPClient({ transport: { type: "http", url, headers: { authorization: `Bearer ${TOKEN}` } } })
  onTestFinished(() => ai.close())
  const tools = await ai.tools()
  expect(Object.keys(tools)).toEqual(["local_add", "remote_whoami"])
  expect(textOf(await tools.local_add.execute({ a: 2, b: 2 }, { toolCallId: "1", messages: [] }))).toBe("4")

  const admin = await connect(`${daemon.url}/mcp`, "modern", { token: daemon.token })
  await expect.poll(() => toolNames(admin)).toContain("hidden_echo")
})

test("an edit under load fails no call, and each client is told of its new tools", async () => {
  const { space, clients } = await start({ s: stdioServer({ label: "0", tools: ["sleep"] }) })
  for (const client of clients) await expect.poll(() => toolNames(client)).toEqual(["s_sleep"])
  const latest = new Map()
  const failures = []
  let running = true
  const load = async (client) => {
    while (running) {
      const result = await client.callTool({ name: "s_sleep", arguments: { ms: 20 } }).catch((error) => error)
      if (result.structuredContent) latest.set(client, result.structuredContent.label)
      else failures.push(result)
    }
  }
  const loads = [...clients, ...clients].map(load)
  onTestFinished(() => void (running = false))

  for (const label of ["1", "2"]) {
    const heard = clients.map((client) => client.heard("tools/list_changed").length)
    const s = stdioServer({ label, tools: ["sleep", `new${label}`] })
    space.save("mcp.json", { mcpServers: { s }, mcpstore: { tokens } })
    for (const [index, client] of clients.entries()) {
      await expect.poll(() => client.heard("tools/list_changed").length).toBeGreaterThan(heard[index])
      expect(await toolNames(client)).toEqual([`s_new${label}`, "s_sleep"])
      await expect.poll(() => latest.get(client)).toBe(label)
    }
  }
  running = false
  await Promise.all(loads)
  expect(failures).toEqual([])
})

test("revoking a grant, and then the token, takes effect on open sessions, streams and calls", async () => {
  const space = makeSpace()
  const mcpServers = {
    kept: stdioServer({ tools: ["hang"], journal: space.path("journal") }),
    lost: stdioServer({ tools: ["echo"] }),
  }
  const { clients, daemon } = await start(mcpServers, space)
  for (const client of clients) await expect.poll(() => toolNames(client)).toHaveLength(2)

  space.save("client_services.json", { c: ["kept"] })
  for (const client of clients) {
    await expect.poll(() => toolNames(client)).toEqual(["kept_hang"])
    expect(await failureOf(client.callTool({ name: "lost_echo" }))).toMatchObject({ code: -32602 })
  }

  const hanging = clients.map((client) => failureOf(client.callTool({ name: "kept_hang" })))
  await expect.poll(() => space.journal("tools/call")).toHaveLength(3)
  const sessions = async () => (await daemon.get("/api/monitoring/active_connections")).gatewaySessions
  expect(await sessions()).toHaveLength(3)
  space.save("mcp.json", { mcpServers })
  await Promise.all(hanging)
  await expect.poll(() => space.journal("aborted")).toHaveLength(3)
  await expect.poll(sessions).toEqual([])
  for (const client of clients)
    expect((await failureOf(client.listTools())).message).toMatch(/valid token|401|nauthorized/)
  const { code, stdout, stderr } = await daemon.stop()
  expect([code, stdout.trim().split("\n").length, stderr]).toEqual([0, 2, expect.not.stringContaining("Error")])
})

test("a sloppy server costs no client its list or its result", async () => {
  const object = { type: "object" }
  const slips = [
    { annotations: { readOnlyHint: "true" } },
    { title: null, annotations: { title: null, destructiveHint: false } },
    { inputSchema: { ...object, required: null } },
    { inputSchema: { ...object, properties: { a: true } } },
    { outputSchema: { ...object, properties: { a: { $ref: "#/$defs/gone" } } } },
    { outputSchema: { ...object, properties: { a: { type: "string", pattern: "(?P<x>a)" } } } },
    { outputSchema: { ...object, properties: { a: { $ref: "#/$defs/a" } }, $defs: { a: { pattern: "^a" } } } },
    { outputSchema: { ...object, properties: { a: { anyOf: [object] }, b: { $ref: "#/properties/a/anyOf/0" } } } },
    { outputSchema: { ...object, properties: { a: { $ref: "#/$defs/a%20b" } }, $defs: { "a b": object } } },
    { outputSchema: { ...object, properties: { a: { anyOf: [object] }, b: { $ref: "#/properties/a/anyOf/00" } } } },
  ]
  const tools = slips.map((slip, index) => ({ name: `t${index}`, inputSchema: object, ...slip }))
  const content = [{ type: "text", text: "done", annotations: null }]
  const results = { t0: { content, isError: null, structuredContent: null, _meta: null } }
  const { clients } = await start({ s: stdioServer({ tools, results }) })
  for (const client of clients) {
    await expect.poll(() => toolNames(client)).toEqual(tools.map(({ name }) => `s_${name}`))
    const listed = (await client.listTools()).tools
    expect(listed[1].annotations).toEqual({ destructiveHint: false })
    for (const index of [6, 7, 8]) expect(listed[index].outputSchema).toEqual(slips[index].outputSchema)
    expect(listed[9].outputSchema).toBeUndefined()
    expect(textOf(await call(client, "s_t0"))).toBe("done")
  }
})
