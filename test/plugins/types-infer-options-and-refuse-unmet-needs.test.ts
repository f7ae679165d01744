import { readFileSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { root, startNode } from "../support/processes.js"
import { makeProject } from "./support.js"

const fixture = (name) => readFileSync(join(root, "test/plugins/types", name), "utf8")

const imports = `
import * as Effect from "effect/Effect"
import { setupStore } from "mcpstore"
import { layer, Store } from "mcpstore/effect"
import { defineFormat, defineTransport } from "mcpstore/plugin"
import { z } from "zod"
import { adapter, database, needy, optional, required } from "./inferred.js"
`

/** Each must fail to compile, for the reason beside it. */
const mistakes = {
  unmetInPromises: ["setupStore({ plugins: [needy] })", "Database"],
  providedTooLate: ["setupStore({ plugins: [needy, database] })", "Database"],
  unmetInEffect: [
    "Effect.runPromise(Effect.provide(Store.use(Effect.succeed), layer({ plugins: [needy] })))",
    "Database",
  ],
  wrongOption: ["optional({ ms: 'soon' })", "'string' is not assignable to type 'number'"],
  missingOptions: ["required()", "Expected 1 argument"],
  uncalledFactory: ["setupStore({ plugins: [optional] })", "not assignable"],
  unknownOption: [
    "defineTransport({ name: 'a', options: z.object({ a: z.any() }), open: (o) => o.b })",
    "'b' does not",
  ],
  noWire: ["defineTransport({ name: 'a', open: () => ({}) })", "Wire"],
  noExtensions: ["defineFormat({ name: 'a', parse: JSON.parse })", "extensions"],
  wrongAdapterOption: ["(await setupStore()).forStore().for(adapter, { upper: 1 })", "boolean"],
  unknownTag: [
    "Store.use((s) => s.forStore().callTool('a')).pipe(Effect.catchTag('Conflict', Effect.succeed))",
    "Conflict",
  ],
}

test("the published types infer options, and refuse each mistake", async () => {
  const files = Object.entries(mistakes).map(([name, [source]]) => [`${name}.ts`, `${imports};${source}\n`])
  const space = makeProject(
    {
      "package.json": { type: "module" },
      "tsconfig.json": fixture("tsconfig.json"),
      "inferred.ts": fixture("inferred.ts"),
      ...Object.fromEntries(files),
    },
    ["effect", "zod", "vitest", "@types/node"],
  )
  const { stdout } = await startNode([join(root, "node_modules/typescript/bin/tsc")], { cwd: space.dir }).ended
  const errors = stdout.split(/^(?=\S)/m)
  const about = (name) => errors.filter((error) => error.startsWith(`${name}.ts(`)).join("")

  expect(about("inferred")).toBe("")
  for (const [name, [, reason]] of Object.entries(mistakes)) expect(about(name), name).toContain(reason)
})
