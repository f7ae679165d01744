import { once } from "node:events"
import { request } from "node:http"
import { queryObjects } from "node:v8"
import { Server } from "@modelcontextprotocol/server"
import { expect, test } from "vitest"
import { isAlive } from "../support/processes.ts"
import { makeSpace, stdioServer, textOf } from "../support/space.ts"
import { call, callByHand, connect, eras, follow, initialize, mountGateway, post, rpc } from "./clients.ts"

const open = async (limits = {}, policy = {}, script = {}) => {
  const space = makeSpace({ "client_services.json": { c: ["s"] }, "agent_clients.json": { ann: ["c"], bob: ["c"] } })
  space.write("mcp.json", {
    mcpServers: { s: { ...stdioServer({ ...script, journal: space.path("journal") }), ...policy } },
  })
  return { space, ...(await mountGateway(space, limits)) }
}

const statusOf = async (answer) => {
  const response = await answer
  await response.text()
  return response.status
}

const ping = (url, session) => statusOf(post(url, rpc("ping"), session))

test("100 clients that call once and vanish leave no session, memory or process behind", async () => {
  const { url, gateway, space } = await open({ idleMs: 2000 }, { isolation: "agent", idleSeconds: 2 })
  const liveServers = () => queryObjects(Server, { format: "count" })
  const baseline = liveServers()
  const pids = new Set()
  for (let client = 0; client < 100; client++) {
    const session = await initialize(url("ann"))
    const stream = await fetch(url("ann"), { headers: { ...session, accept: "text/event-stream" } })
    await statusOf(post(url("ann"), rpc("resources/subscribe", { uri: "test://test/readme" }), session))
    const answer = await (await post(url("ann"), rpc("tools/call", { name: "s_whoami" }), session)).json()
    pids.add(answer.result.structuredContent.pid)
    await stream.body.cancel()
    await callByHand(url("ann"), { name: "s_echo" })
  }
  expect(gateway.sessions()).not.toEqual([])
  expect(pids.size).toBe(1)
  await expect.poll(gateway.sessions).toEqual([])
  await expect.poll(() => [...pids].filter(isAlive)).toEqual([])
  expect(space.journal("resources/unsubscribe")).not.toEqual([])
  await expect.poll(liveServers, { interval: 500 }).toBeLessThanOrEqual(baseline + 1)
})

test("an open stream keeps a session, and an expired, ended or unknown one is 404", async () => {
  const { url, gateway } = await open({ idleMs: 2000 })
  const kept = await connect(url("bob"), "legacy")
  const abandoned = await initialize(url("ann"))
  await expect.poll(gateway.sessions).toMatchObject([{ agent: "bob", client: "test-client" }])
  expect(await ping(url("ann"), abandoned)).toBe(404)
  expect(await kept.ping()).toEqual({})

  const session = { "mcp-session-id": kept.transport.sessionId }
  expect(await ping(url("ann"), session)).toBe(404)
  expect(await ping(url(), session)).toBe(404)
  expect(await statusOf(fetch(url("bob"), { method: "DELETE", headers: session }))).toBe(200)
  expect(await ping(url("bob"), session)).toBe(404)
})

test("an agent's sessions past the limit replace its own oldest, and no other's", async () => {
  const { url } = await open({ perAgent: 2 })
  const bobs = await initialize(url("bob"))
  const anns = [await initialize(url("ann")), await initialize(url("ann")), await initialize(url("ann"))]
  expect(await Promise.all(anns.map((session) => ping(url("ann"), session)))).toEqual([404, 200, 200])
  expect(await ping(url("bob"), bobs)).toBe(200)
})

test("a change made before the stream opens is announced on it", async () => {
  const { url, store } = await open()
  const session = await initialize(url("ann"))
  await store.setAgent("ann", [])
  const stream = (await fetch(url("ann"), { headers: session })).body.getReader()
  expect(Buffer.from((await stream.read()).value).toString()).toContain("notifications/tools/list_changed")
  await stream.cancel()
})

test("a cancelled request's response ends, and a batch is answered whole", async () => {
  const { url, space } = await open()
  const session = await initialize(url())
  const hanging = post(url(), rpc("tools/call", { name: "s_hang" }, 7), session)
  await expect.poll(() => space.journal("tools/call")).toHaveLength(1)
  expect(await statusOf(post(url(), rpc("ping", {}, 7), session))).toBe(400)
  await post(url(), { jsonrpc: "2.0", method: "notifications/cancelled", params: { requestId: 7 } }, session)
  expect(await (await hanging).text()).toBe("")

  const batch = await (await post(url(), [rpc("ping", {}, "a"), rpc("tools/list", {}, "b")], session)).text()
  expect(batch.match(/"id":"\w"/g).toSorted()).toEqual(['"id":"a"', '"id":"b"'])
})

test("bad requests get a true status and a JSON-RPC error, and leave no session", async () => {
  const { url, gateway } = await open()
  const session = await initialize(url())
  const cases = [
    [400, -32700, () => post(url(), "{")],
    [400, -32600, () => post(url(), { hello: 1 }, session)],
    [400, -32600, () => post(url(), "null")],
    [400, -32600, () => post(url(), [], session)],
    [400, -32000, () => post(url(), rpc("tools/list"))],
    [400, -32602, () => post(url(), rpc("initialize", {}))],
    [400, -32000, () => post(url(), rpc("ping"), { ...session, "mcp-protocol-version": "1999-01-01" })],
    [415, -32000, () => post(url(), rpc("ping"), { "content-type": "text/plain" })],
    [413, -32000, () => post(url(), rpc("ping", { padding: "x".repeat(11e6) }), session)],
    [405, -32000, () => fetch(url())],
    [405, -32000, () => fetch(url(), { method: "PUT" })],
    [200, -32602, () => post(url(), rpc("tools/call", { name: 5 }), session)],
    [200, -32601, () => post(url(), rpc("no/such"), session)],
  ]
  for (const [status, code, send] of cases) {
    const response = await send()
    expect([response.status, (await response.json()).error?.code], String(send)).toEqual([status, code])
  }
  expect(gateway.sessions()).toHaveLength(1)
})

test("a modern call's parameter headers must agree with its arguments", async () => {
  const inputSchema = { type: "object", properties: { region: { type: "string", "x-mcp-header": "Region" } } }
  const { url } = await open({}, {}, { tools: [{ name: "find", inputSchema }] })
  const find = (header) =>
    callByHand(url(), { name: "s_find", arguments: { region: "eu" } }, { "mcp-param-region": header })
  expect((await find("eu")).result.structuredContent.arguments).toEqual({ region: "eu" })
  expect((await find("us")).error.code).toBe(-32020)
})

test.each(eras)("closing lets a %s client's call finish, refuses new ones and ends its stream", async (era) => {
  const { url, gateway, space } = await open()
  const client = await connect(url(), era)
  await follow(client)
  expect(gateway.sessions()).toMatchObject([{ client: "test-client" }])
  const running = call(client, "s_sleep", { file: space.path("go") })
  await expect.poll(() => space.journal("tools/call")).toHaveLength(1)
  const closing = gateway.close()
  expect(await ping(url(), {})).toBe(503)
  space.write("go", "")
  expect(textOf(await running)).toContain("pid")
  await closing
  await expect.poll(gateway.sessions).toEqual([])
})

test("a client that stops reading its stream is cut off", async () => {
  const { url, gateway, store, space } = await open({ idleMs: 2000 })
  const session = await initialize(url())
  const [stream] = await once(request(url(), { headers: session }).end(), "response")
  stream.pause().on("error", () => undefined)
  const uri = `test://test/items/${"x".repeat(1e6)}`
  await statusOf(post(url(), rpc("resources/subscribe", { uri }), session))
  expect(space.journal("resources/subscribe")).toHaveLength(1)
  for (let update = 0; update < 12; update++)
    await store.forStore().callTool("s_announce", { method: "notifications/resources/updated", uri })
  await expect.poll(gateway.sessions).toEqual([])
})
