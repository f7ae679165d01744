import assert from "node:assert/strict"
import { readFile, writeFile } from "node:fs/promises"
import { type PlainObject, toPromise } from "@mcpstore/kernel"
import type { ConfigFormat, Edit } from "@mcpstore/plugin"
import { stdioServer } from "@mcpstore/test-server"
import * as Effect from "effect/Effect"
import { type Bench, type Check, check } from "./Check.js"
import {
  assertNoErrors,
  AWKWARD_TEXT,
  named,
  openStore,
  registers,
  type Subject,
  textOf,
  writeConfig,
} from "./subject.js"

export interface FormatSubject extends Subject {
  /** Writes a map of maps, lists, strings, numbers and booleans in this format, with its keys on separate lines. */
  readonly write: (value: Readonly<Record<string, unknown>>) => string
  /** A text that is not valid in this format. Any `SECRET` in it must stay out of the error. */
  readonly broken: string
}

const files = { command: "npx", args: ["-y", "server", "8080"], disabled: true, callTimeoutSeconds: 1.5 }
const web = { url: "https://example.com/mcp?a=1#b", headers: { "X-Key": "${KEY:-none}" }, disabled: true }
const sample = { mcpServers: { files, web } }

const awkward = {
  mcpServers: { "a.b c/d": { args: [AWKWARD_TEXT, "", "true", "007", "null"], env: {}, includeTools: [] } },
}

const edits: ReadonlyArray<Edit> = [
  { op: "set", path: ["mcpServers", "files", "command"], value: AWKWARD_TEXT },
  { op: "append", path: ["mcpServers", "files", "args"], value: "last" },
  { op: "remove", path: ["mcpServers", "files", "args", 0] },
  { op: "set", path: ["mcpServers", "new one"], value: web },
  { op: "remove", path: ["mcpServers", "web"] },
]
const edited = {
  mcpServers: { files: { ...files, command: AWKWARD_TEXT, args: ["server", "8080", "last"] }, "new one": web },
}

const formatOf = async (bench: Bench, subject: FormatSubject): Promise<ConfigFormat> =>
  named("format", subject.name, (await openStore(bench, subject)).registry.all("format"))

/** A map may have any prototype or none, so it is compared by its content. */
const parsed = async (format: ConfigFormat, text: string): Promise<unknown> =>
  structuredClone(await toPromise(format.parse(text)))

const serving = async (bench: Bench, subject: FormatSubject, value: PlainObject) => {
  const format = await formatOf(bench, subject)
  const config = await writeConfig(bench, format.extensions[0] ?? "", subject.write(value))
  const { store } = await openStore(bench, subject, { config })
  assertNoErrors(store)
  return { format, config, store }
}

/** What every format must do. `locate` and `edit` are checked if it has them. */
export const formatContract = (subject: FormatSubject): Array<Check> => [
  registers("format", subject),

  check("reads maps, lists, text, numbers and booleans, and leaves variables alone", async (bench) => {
    const format = await formatOf(bench, subject)
    for (const value of [sample, awkward]) assert.deepEqual(await parsed(format, subject.write(value)), value)
  }),

  check("gives undefined for an empty file, so that a half-saved one stops nothing", async (bench) => {
    const format = await formatOf(bench, subject)
    for (const text of ["", "\n\n"]) assert.equal(await parsed(format, text), undefined)
  }),

  check("treats __proto__ and constructor as ordinary keys", async (bench) => {
    const format = await formatOf(bench, subject)
    const value: PlainObject = JSON.parse(
      '{ "mcpServers": { "__proto__": { "leaked": 1 }, "constructor": { "a": 1 } } }',
    )
    const result = await parsed(format, subject.write(value))
    const leaked = Object.hasOwn(Object.prototype, "leaked") && Reflect.deleteProperty(Object.prototype, "leaked")
    assert.ok(!leaked, "Parsing changed Object.prototype.")
    assert.deepEqual(result, value)
  }),

  check("refuses a broken text without quoting it, and the last good config stays", async (bench) => {
    const { config, store } = await serving(bench, subject, sample)
    await writeFile(config, subject.broken)
    const { acceptedRevision, attemptedRevision, diagnostics, services } = await store.reload()
    assert.notEqual(acceptedRevision, attemptedRevision, "The broken text was accepted.")
    assert.equal(services.length, 2)
    for (const { message, line, column } of diagnostics) {
      assert.doesNotMatch(message, /SECRET/, "The error quotes the text, which may hold a secret.")
      assert.ok(line >= 1 && column >= 1, "Lines and columns count from 1.")
    }
  }),

  check("places a diagnostic on the line of its key, or on line 1 if it cannot locate", async (bench) => {
    const { format, config, store } = await serving(bench, subject, sample)
    const text = subject.write({ mcpServers: { files, web: { ...web, drainSeconds: "soon" } } })
    await writeFile(config, text)
    const expected = format.locate ? text.split("\n").findIndex((line) => line.includes("drainSeconds")) + 1 : 1
    const { diagnostics } = await store.reload()
    assert.equal(diagnostics.find(({ message }) => message.includes("drainSeconds"))?.line, expected)
  }),

  check("makes each edit exactly, or refuses it and leaves the file alone", async (bench) => {
    const { format, config, store } = await serving(bench, subject, sample)
    const text = subject.write(sample)
    const cases = [
      [text, edits, edited],
      ["", [{ op: "set", path: ["team"], value: ["web"] }], { team: ["web"] }],
    ] as const
    for (const [before, changes, expected] of cases) {
      const after = format.edit && (await toPromise(Effect.option(format.edit(before, changes))))
      if (after?._tag === "Some") assert.deepEqual(await parsed(format, after.value), expected)
    }

    try {
      await store.forStore().addService({ name: "added", ...web })
    } catch (error) {
      assert.match(String(error), /^ReadOnly/)
      return assert.equal(await readFile(config, "utf8"), text)
    }
    assert.deepEqual(await parsed(format, await readFile(config, "utf8")), { mcpServers: { files, web, added: web } })
  }),

  check("runs a server from a config in this format", async (bench) => {
    const { store } = await serving(bench, subject, { mcpServers: { calc: stdioServer({ tools: ["add"] }) } })
    assert.equal(textOf(await store.forStore().callTool("calc_add", { a: 1, b: 2 })), "3")
  }),
]
