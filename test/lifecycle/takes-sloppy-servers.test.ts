import { describe, expect, test } from "vitest"
import { listen, sendJson } from "../http/loopback.ts"
import { failureOf, names, openStore, textOf } from "../support/space.ts"
import { onTestClock, puppet, rpcError, tool } from "./puppet.ts"

const ready = async (definition, plugins = []) => {
  const context = (await openStore({ config: { mcpServers: { s: definition } }, plugins })).forStore()
  await context.ready()
  return context
}

const serving = (server, keys) => ready({ type: "puppet", ...keys }, [server.plugin])

/** An HTTP server. `answer` gives a request's status and its message, which needs no id. */
const rawHttp = (answer) =>
  listen(({ method, body, headers }, response) => {
    if (method !== "POST") return response.writeHead(405).end()
    const message = JSON.parse(body)
    if (message.id === undefined) return response.writeHead(202).end()
    const [status, reply] = answer(message, headers)
    return sendJson(response, status, { jsonrpc: "2.0", id: message.id, ...reply })
  })

const first = { tools: [tool("a")], nextCursor: "" }

test.each([
  ["leads to the next page", () => ({ tools: [tool("b")] }), ["s_a", "s_b"]],
  ["starts the list over", () => first, ["s_a"]],
  ["is turned down", () => Promise.reject(rpcError(-32602)), ["s_a"]],
])("an empty cursor is followed, and %s", async (_, next, expected) => {
  const server = puppet({ "tools/list": ({ cursor }) => (cursor === "" ? next() : first) })
  expect([names((await serving(server)).listTools()), server.count("tools/list")]).toEqual([expected, 2])
})

test.each(["modern", "legacy"])("an unknown resultType from a %s server is an error", async (protocol) => {
  const context = await serving(puppet({ "tools/call": ({ arguments: result }) => result }), { protocol })
  for (const result of [{ resultType: "task" }, { resultType: "task", content: [] }, { resultType: 7 }])
    expect(await failureOf(context.callTool("s_work", result))).toMatchObject({
      code: "ProtocolError",
      message: expect.stringContaining("unknown resultType"),
    })
  for (const result of [{ resultType: "complete", content: [] }, { content: [] }])
    expect((await context.callTool("s_work", result)).content).toEqual([])
})

test("content that is not a list is kept where it is clear, and is an error where it is not", async () => {
  const context = await serving(puppet({ "tools/call": ({ arguments: result }) => result }))
  for (const content of ["hello", { type: "text", text: "hello" }])
    expect(textOf(await context.callTool("s_work", { content }))).toBe("hello")
  expect((await failureOf(context.callTool("s_work", { content: { rows: 3 } }))).code).toBe("ProtocolError")
})

test("a header mismatch has the tools listed again, once for all callers, and each call sent once more", async () => {
  let header = "Old"
  const { origin, requests } = await rawHttp(({ method, params }, headers) => {
    const complete = (result) => [200, { result: { resultType: "complete", ...result } }]
    if (method === "server/discover")
      return complete({ supportedVersions: ["2026-07-28"], capabilities: { tools: {} } })
    const properties = { region: { type: "string", "x-mcp-header": header } }
    if (method === "tools/list")
      return complete({ tools: [{ name: "work", inputSchema: { type: "object", properties } }] })
    if (headers[`mcp-param-${header.toLowerCase()}`] === "eu" && !params.arguments.hopeless)
      return complete({ content: [] })
    return [400, { error: { code: -32020, message: "Header mismatch" } }]
  })
  const count = (text) => requests.filter(({ body }) => body.includes(text)).length
  const context = await ready({ url: origin })
  header = "New"
  const calls = Array.from({ length: 20 }, () => context.callTool("s_work", { region: "eu" }))
  expect(await Promise.all(calls)).toEqual(calls.map(() => ({ content: [] })))
  expect(count("tools/list")).toBeLessThan(20)
  const error = await failureOf(context.callTool("s_work", { region: "eu", hopeless: true }))
  expect([error.rpc.code, count("hopeless")]).toEqual([-32020, 2])
})

describe("ttlMs", () => {
  const expiring = (ttlMs, options) => {
    const server = puppet({ "tools/list": () => ({ tools: [tool(`v${server.count("tools/list")}`)], ttlMs }) }, options)
    return server
  }

  test("a list in use is fetched again when it expires, and an unused one at its next use", () => {
    const server = expiring(20_000)
    return onTestClock(server, { protocol: "modern" }, async ({ context, pass }) => {
      await pass(19)
      expect(names(context.listTools())).toEqual(["s_v1"])
      await pass(2)
      expect(server.count("tools/list")).toBe(2)
      await pass(600, 20)
      expect(server.count("tools/list")).toBe(2)
      context.listTools()
      await pass(1)
      expect(names(context.listTools())).toEqual(["s_v3"])
    })
  })

  test.each([
    [false, 3],
    [true, 1],
  ])("zero means ten seconds, unless the server announces changes (%s)", (listChanged, lists) => {
    const server = expiring(0, { capabilities: { tools: { listChanged } } })
    return onTestClock(server, {}, async ({ context, pass }) => {
      for (let second = 0; second < 25; second++) await pass(1).then(context.listTools)
      expect(server.count("tools/list")).toBe(lists)
    })
  })
})

test("the lists are fetched again when a stream has been reopened", async () => {
  const server = puppet()
  const context = await serving(server)
  server.handlers["tools/list"] = () => ({ tools: [tool("new")] })
  server.wires[0].onresumed()
  await expect.poll(() => names(context.listTools())).toEqual(["s_new"])
})

test("a legacy server that logs is given a level, and one that does not, or a modern one, is not", async () => {
  const levels = async (protocol, capabilities, handlers) => {
    const server = puppet(handlers, { capabilities })
    expect((await serving(server, { protocol })).getService("s").state).toBe("healthy")
    return server.seen.filter(({ method }) => method === "logging/setLevel").map(({ params }) => params.level)
  }
  const logging = { tools: {}, logging: {} }
  expect(await levels("legacy", logging)).toEqual(["debug"])
  expect(await levels("legacy", logging, { "logging/setLevel": () => Promise.reject(rpcError(-32601)) })).toEqual([
    "debug",
  ])
  expect([await levels("legacy", { tools: {} }), await levels("modern", logging)]).toEqual([[], []])
})

test.each([
  { serverInfo: undefined },
  { serverInfo: { name: "x" } },
  { serverInfo: { name: "x", version: 2, icons: null }, instructions: null },
  { capabilities: undefined },
  { capabilities: { tools: true, prompts: null, resources: false, experimental: [] } },
  { capabilities: { tools: { listChanged: null } } },
])("a handshake with %j is accepted", async (flaw) => {
  const whole = { capabilities: { tools: {} }, serverInfo: { name: "x", version: "1" } }
  const server = puppet({
    initialize: ({ protocolVersion }) => ({ protocolVersion, ...whole, ...flaw }),
    "server/discover": () => ({ supportedVersions: ["2026-07-28"], ...whole, ...flaw }),
  })
  for (const protocol of ["legacy", "modern"])
    expect(names((await serving(server, { protocol })).listTools())).toEqual(["s_work"])
})

test("an id that comes back as a string is still its request's", async () => {
  const { origin } = await rawHttp(({ id, method, params }) => {
    const { protocolVersion } = params
    const results = { initialize: { protocolVersion }, "tools/list": { tools: [tool("work")] } }
    return [200, { id: String(id), result: results[method] ?? { content: [] } }]
  })
  const context = await ready({ url: origin, protocol: "legacy", startTimeoutSeconds: 10 })
  expect(await context.callTool("s_work")).toEqual({ content: [] })
})

test("what cannot be understood is said in a sentence", async () => {
  const greeting = {
    protocolVersion: "2025-06-18",
    capabilities: { tools: {} },
    serverInfo: { name: "x", version: "1" },
  }
  const faulty = async (broken, reply) => {
    const { origin } = await rawHttp(({ method }) => [
      200,
      method === broken ? reply : { result: { ...greeting, tools: [tool("work")] } },
    ])
    const context = await ready({ url: origin, type: "http", protocol: "legacy" })
    return (await failureOf(context.callTool("s_work"))).message
  }
  const messages = [
    await faulty("initialize", { result: { ...greeting, protocolVersion: 5 } }),
    await faulty("initialize", { status: "ok" }),
    await faulty("tools/list", { result: "none" }),
    await faulty("tools/call", { error: 5 }),
  ]
  expect(messages[0]).toContain('"protocolVersion" is missing or malformed')
  expect(messages.filter((message) => message.length > 250 || /\n|invalid_|Invalid input/.test(message))).toEqual([])
})
