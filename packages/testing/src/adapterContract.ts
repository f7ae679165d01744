import assert from "node:assert/strict"
import { inspect } from "node:util"
import type { Adapter, Arguments } from "@mcpstore/kernel"
import type { Context } from "@mcpstore/sdk"
import { type Script, stdioServer } from "@mcpstore/test-server"
import { type Bench, type Check, check } from "./Check.js"
import { AWKWARD_TEXT, openStore } from "./subject.js"
import { makeTestServer } from "./TestServer.js"

export interface AdapterSubject<Out, Options> {
  readonly adapter: Adapter<string, Out, Options>
  readonly options?: NoInfer<Options>
  /** The names of the tools, as the framework would give them to a model. */
  readonly names: (tools: Out) => ReadonlyArray<string>
  /** Calls one of the tools as the framework would, and gives what the model would see. */
  readonly call: (tools: Out, name: string, args: Record<string, unknown>) => unknown
}

const object = (properties: object, rest: object = {}): object => ({ type: "object", properties, ...rest })

/** Schemas that real servers have, and that converters stumble on. */
const unusualTools = [
  { name: "bare", inputSchema: { type: "object" } },
  { name: "nullable", inputSchema: object({ a: { type: ["string", "null"] } }) },
  { name: "union", inputSchema: object({ a: { anyOf: [{ type: "string" }, { type: "number" }] } }) },
  { name: "anything", inputSchema: object({ a: {}, b: { type: "array" } }, { additionalProperties: true }) },
  {
    name: "tree",
    inputSchema: object({ a: { $ref: "#/$defs/node" } }, { $defs: { node: object({ b: { $ref: "#/$defs/node" } }) } }),
  },
]

const shown = (value: unknown): string => inspect(value, { depth: null })

/** What every adapter must do, checked through a real store against a real server. */
export const adapterContract = <Out, Options>(subject: AdapterSubject<Out, Options>): Array<Check> => {
  const toolsOf = (context: Context): Out => context.for(subject.adapter, subject.options).listTools()
  const namesOf = (context: Context): Array<string> => subject.names(toolsOf(context)).toSorted()

  /** A framework may want a failure thrown or returned. */
  const outcome = (tools: Out, name: string, args: Arguments): Promise<string> =>
    Promise.resolve()
      .then(() => subject.call(tools, name, { ...args }))
      .then(shown, shown)

  const serve = async (bench: Bench, script: Script) => {
    const server = makeTestServer(bench, script)
    const { store } = await openStore(bench, {}, { config: { mcpServers: { test: stdioServer(server.script) } } })
    return { store, context: store.forStore(), received: () => server.journal("tools/call") }
  }

  return [
    check("converts an empty view", async (bench) => {
      assert.deepEqual(namesOf((await openStore(bench, {})).store.forStore()), [])
    }),

    check("gives each tool once, under its listed name, and follows the view", async (bench) => {
      const { store, context } = await serve(bench, { tools: ["add", "echo"] })
      assert.deepEqual(namesOf(context), ["test_add", "test_echo"])
      await store.grant("research", "test", { as: "calc", includeTools: ["add"] })
      assert.deepEqual(namesOf(store.forAgent("research")), ["calc_add"])
      await context.patchService("test", { excludeTools: ["add"] })
      assert.deepEqual(namesOf(context), ["test_echo"])
    }),

    check("converts unusual schemas, and changes no definition", async (bench) => {
      const { context } = await serve(bench, { tools: unusualTools })
      const before = JSON.stringify(context.listTools())
      assert.deepEqual(namesOf(context), unusualTools.map(({ name }) => `test_${name}`).toSorted())
      assert.equal(JSON.stringify(context.listTools()), before, "It changed a definition, which others share.")
    }),

    check("sends the arguments once and unchanged, and shows the result", async (bench) => {
      const results = { echo: { content: [{ type: "text", text: "the answer" }] } }
      const { context, received } = await serve(bench, { tools: ["echo"], results })
      assert.match(shown(await subject.call(toolsOf(context), "test_echo", { text: AWKWARD_TEXT })), /the answer/)
      assert.deepEqual(
        received().map((entry) => entry.arguments),
        [{ text: AWKWARD_TEXT }],
      )
    }),

    check("shows why a tool failed", async (bench) => {
      const tools = toolsOf((await serve(bench, { tools: ["fail", "reject"] })).context)
      assert.match(await outcome(tools, "test_fail", { text: "no such city" }), /no such city/)
      assert.match(await outcome(tools, "test_reject", { text: "not a date" }), /not a date/)
    }),

    check("gives tools that survive a restart, and stop working when revoked", async (bench) => {
      const { store, context, received } = await serve(bench, { tools: ["add"] })
      await store.grant("research", "test")
      const tools = toolsOf(store.forAgent("research"))
      await context.restartService("test")
      assert.match(await outcome(tools, "test_add", { a: 12_000, b: 345 }), /12345/)
      await store.revoke("research", "test")
      assert.doesNotMatch(await outcome(tools, "test_add", { a: 12_000, b: 345 }), /12345/)
      assert.equal(received().length, 1)
    }),
  ]
}
