import { readFileSync } from "node:fs"
import { McpServer as OldServer } from "@modelcontextprotocol/sdk/server/mcp.js"
import { McpServer } from "@modelcontextprotocol/server"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { layer, Store } from "mcpstore/effect"
import { Adapter } from "mcpstore/plugin"
import { expect, test } from "vitest"
import { isAlive, root } from "../support/processes.ts"
import { httpServer, openStore, stdioServer, textOf } from "../support/space.ts"

const make = (Server) => {
  const server = new Server({ name: "in-process", version: "1.0.0" })
  server.registerTool("hello", {}, async () => ({ content: [{ type: "text", text: "hello" }] }))
  return server
}

test.each([
  ["1.x", OldServer],
  ["2.x", McpServer],
])("a server object of SDK %s works over the memory transport", async (_, Server) => {
  const memory = (server) => ({ type: "memory", options: { server } })
  const store = await openStore({
    config: { mcpServers: { object: { ...memory(make(Server)), replace: "stop-first" } } },
    services: { made: memory(() => make(Server)) },
  })
  const context = store.forStore()
  await context.restartService("made")
  await context.restartService("object")
  expect([textOf(await context.callTool("object_hello")), textOf(await context.callTool("made_hello"))]).toEqual([
    "hello",
    "hello",
  ])
})

test("an Effect program gets the store as a layer, with typed failures and its own services in plugins", async () => {
  class Greeting extends Context.Service()("test/Greeting") {}
  const greeter = Adapter.layer(
    Effect.map(Greeting, (greeting) => ({ name: "greeter", convert: (tools) => `${greeting} ${tools.length}` })),
  )
  const program = Effect.gen(function* () {
    const agent = (yield* Store).forAgent("x")
    yield* agent.addService({ name: "s", ...stdioServer({ tools: ["whoami"] }) })
    const { pid } = (yield* agent.callTool("s_whoami")).structuredContent
    const missing = yield* Effect.catchTag(agent.callTool("nothing"), "ToolNotFound", () => Effect.succeed("caught"))
    return { pid, missing, greeted: agent.for("greeter").listTools() }
  })
  const store = Layer.provide(layer({ config: {}, plugins: [greeter] }), Layer.succeed(Greeting, "hello"))
  const { pid, ...rest } = await Effect.runPromise(Effect.provide(program, store))
  expect(rest).toEqual({ missing: "caught", greeted: "hello 1" })
  expect(isAlive(pid)).toBe(false)
})

test("servers are told the package's name and version", async () => {
  const { url, received } = await httpServer()
  await openStore({ config: { mcpServers: { s: { url } } } })
  const { name, version } = JSON.parse(readFileSync(`${root}package.json`, "utf8"))
  expect(received.find(({ message }) => message.method === "initialize").message.params.clientInfo).toEqual({
    name,
    version,
  })
})
