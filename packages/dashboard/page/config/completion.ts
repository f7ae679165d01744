import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete"
import { getLocation, parse } from "jsonc-parser"
import { isObject, type JsonObject, membersOf } from "../data/json.js"
import type { Path } from "./syntax.js"

/** The published schemas of the three files as JSON, put in when the page is built. */
declare const FILE_SCHEMAS: string

const files: Readonly<Record<string, JsonObject>> = JSON.parse(FILE_SCHEMAS)
const ofMain = membersOf(files["mcp.schema.json"]?.properties)

const root: JsonObject = {
  properties: {
    mcpServers: ofMain.get("mcpServers"),
    mcpstore: ofMain.get("mcpstore"),
    clients: { ...files["client_services.schema.json"], properties: {} },
    agents: { ...files["agent_clients.schema.json"], properties: {} },
  },
}

/** A schema and each of its alternatives. */
const formsOf = (schema: unknown): Array<JsonObject> =>
  isObject(schema) ? [schema, ...[schema.anyOf, schema.allOf].flat().flatMap(formsOf)] : []

const formsAt = (path: Path): Array<JsonObject> =>
  path.reduce(
    (forms, step) =>
      forms.flatMap((form) =>
        formsOf(
          typeof step === "number" ? form.items : (membersOf(form.properties).get(step) ?? form.additionalProperties),
        ),
      ),
    [root],
  )

const membersAt = (value: unknown, path: Path): Map<string, unknown> =>
  membersOf(path.reduce((at, step) => (Array.isArray(at) ? at[Number(step)] : membersOf(at).get(String(step))), value))

const keysFor = (config: unknown, holder: Path, typed: unknown, hasColon: boolean): Array<Completion> => {
  const present = membersAt(config, holder)
  return formsAt(holder)
    .flatMap((form) => [...membersOf(form.properties)])
    .filter(([key]) => (key === typed || !present.has(key)) && !key.includes("_"))
    .map(([key, schema]) => ({
      label: `"${key}"`,
      apply: hasColon ? `"${key}"` : `"${key}": `,
      info: formsOf(schema)
        .map(({ description }) => description)
        .find((text) => typeof text === "string"),
    }))
}

const valuesFor = (config: unknown, path: Path): Array<Completion> => {
  const namesService = path[0] === "clients" && (path.length === 3 || (path.length === 4 && path[3] === "service"))
  const named = namesService ? "mcpServers" : path[0] === "agents" && path.length === 3 ? "clients" : undefined
  const values = named
    ? [...membersAt(config, [named]).keys()]
    : formsAt(path).flatMap((form): Array<unknown> =>
        Array.isArray(form.enum) ? form.enum : form.type === "boolean" ? [true, false] : [],
      )
  return values.map((value) => ({ label: JSON.stringify(value) }))
}

/** Keys and values from the schemas, and the names of the services and clients that the text has. */
export const complete = (context: CompletionContext): CompletionResult | null => {
  const word = context.matchBefore(/"?[\w@.$-]*/)
  if (!word || (word.text === "" && !context.explicit)) return null
  const text = context.state.doc.toString()
  const { path, isAtPropertyKey, previousNode } = getLocation(text, context.pos)
  // The quote before the cursor closes a text, or the word is inside a longer one.
  if (previousNode && previousNode.offset !== word.from) return null
  const rest = /^[\w@.$-]*"?/.exec(text.slice(context.pos, context.pos + 200))?.[0] ?? ""
  const end = context.pos + rest.length
  const config: unknown = parse(text)
  const options = isAtPropertyKey
    ? keysFor(config, path.slice(0, -1), path.at(-1), text.charAt(end) === ":")
    : valuesFor(config, path)
  const replacing = ({ apply, ...option }: Completion): Completion => ({
    ...option,
    apply: (view) => {
      const insert = typeof apply === "string" ? apply : option.label
      view.dispatch({ changes: { from: word.from, to: end, insert }, selection: { anchor: word.from + insert.length } })
    },
  })
  return { from: word.from, options: options.map(replacing) }
}
