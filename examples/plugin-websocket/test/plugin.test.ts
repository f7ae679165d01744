import assert from "node:assert/strict"
import { once } from "node:events"
import type { AddressInfo } from "node:net"
import { test } from "node:test"
import { setupStore } from "mcpstore"
import { type Served, type TestServer, transportContract } from "mcpstore/testing"
import { type ServerOptions, WebSocketServer } from "ws"
import websocket from "../src/index.js"

const listen = async (options: ServerOptions = {}) => {
  const listener = new WebSocketServer({ host: "127.0.0.1", port: 0, ...options })
  await once(listener, "listening")
  return { listener, url: `ws://127.0.0.1:${(listener.address() as AddressInfo).port}` }
}

/** Puts the contract's MCP server behind a WebSocket. */
const serve = async (server: TestServer): Promise<Served> => {
  const { listener, url } = await listen()
  listener.on("connection", (socket) => {
    const peer = server.connect({
      send: (message) => socket.send(JSON.stringify(message)),
      disconnect: () => socket.terminate(),
    })
    socket.on("message", (data: Buffer) => peer.receive(JSON.parse(data.toString())))
    socket.on("close", peer.close)
  })
  return { definition: { url }, close: () => listener.close() }
}

for (const check of transportContract({ name: "websocket", plugin: websocket(), serve })) {
  void test(check.name, check.run)
}

void test("sends headers from the config and the auth hook, and reports a refusal", async (t) => {
  const seen: Array<unknown> = []
  const { listener, url } = await listen({
    verifyClient: ({ req }, decide) => {
      seen.push([req.headers["x-team"], req.headers.authorization])
      decide(false, 401)
    },
  })
  t.after(() => listener.close())
  const store = await setupStore({
    config: { mcpServers: { remote: { url, headers: { "X-Team": "blue" } } } },
    auth: () => ({ Authorization: "Bearer fresh" }),
    plugins: [websocket()],
    logLevel: "silent",
  })
  t.after(() => store.close())

  assert.deepEqual(seen[0], ["blue", "Bearer fresh"])
  assert.match(store.forStore().getService("remote")?.error ?? "", /401/)
})
