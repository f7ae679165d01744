import { mkdirSync, symlinkSync } from "node:fs"
import { dirname, join } from "node:path"
import { root } from "../support/processes.js"
import { makeSpace } from "../support/space.js"

/** A space in which `mcpstore`, and these packages of ours, are installed. */
export const makeProject = (files = {}, packages = ["effect", "zod"]) => {
  const space = makeSpace(files)
  for (const name of ["mcpstore", ...packages]) {
    const link = space.path(join("node_modules", name))
    mkdirSync(dirname(link), { recursive: true })
    symlinkSync(name === "mcpstore" ? root : join(root, "node_modules", name), link, "junction")
  }
  return space
}

export const errorsOf = (store) =>
  store
    .status()
    .diagnostics.filter(({ severity }) => severity === "error")
    .map(({ message }) => message)

/** A transport, `greeter`, whose server answers with the plugin's `greeting`. Its life is recorded in the journal. */
export const greeterPlugin = `
import { appendFileSync } from "node:fs"
import { Effect } from "effect"
import { definePlugin, Transport } from "mcpstore/plugin"
import { z } from "zod"

const record = (method, greeting) =>
  appendFileSync(new URL("./journal", import.meta.url), JSON.stringify({ method, greeting }) + "\\n")

const wireFor = (greeting) => {
  const results = {
    initialize: { protocolVersion: "2025-06-18", capabilities: { tools: {} }, serverInfo: { name: "g", version: "1" } },
    "tools/list": { tools: [{ name: "greet", inputSchema: { type: "object" } }] },
    "tools/call": { content: [{ type: "text", text: greeting }] },
  }
  const wire = {
    start: async () => {},
    close: async () => record("close", greeting),
    send: async ({ id, method }) => {
      if (id !== undefined) setImmediate(() => wire.onmessage({ jsonrpc: "2.0", id, result: results[method] ?? {} }))
    },
  }
  return wire
}

export default definePlugin({
  options: z.strictObject({ greeting: z.string().default("hello") }),
  create: ({ greeting }) =>
    Transport.layer(
      Effect.gen(function* () {
        if (greeting === "explode") throw new Error("it exploded")
        record("load", greeting)
        yield* Effect.addFinalizer(() => Effect.sync(() => record("unload", greeting)))
        return { name: "greeter", open: () => Effect.succeed(wireFor(greeting)) }
      }),
    ),
})
`

/** The text of a module whose default export is this expression. */
export const exporting = (expression) =>
  `import { defineAdapter, defineFormat, defineMonitor, defineTransport } from "mcpstore/plugin"\nexport default ${expression}\n`

/** An adapter plugin whose tools are just `result`. */
export const adapterPlugin = (name, result = name) =>
  exporting(`defineAdapter({ name: ${JSON.stringify(name)}, convert: () => ${JSON.stringify(result)} })`)
