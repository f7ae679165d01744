// Arguments that a lenient server would read otherwise than a rule does: `PATH` for `path`, or "true" for true.
import type { Expression } from "../config/rules/Expression.js"
import { entriesOf, isList, own } from "../model/json.js"
import type { Arguments } from "../model/mcp.js"
import { quote } from "../model/suggest.js"
import { folded } from "./folded.js"

const SCALARS = ["", 0, true]

const typeOf = (value: unknown): string => {
  if (isList(value)) return "array"
  return typeof value === "bigint" ? "number" : typeof value
}

const alternatives = (schema: unknown): ReadonlyArray<unknown> => {
  const listed = own(schema, "anyOf") ?? own(schema, "oneOf")
  return isList(listed) && own(schema, "type") === undefined ? listed : [schema]
}

const admits = (schema: unknown, type: string): boolean =>
  [own(schema, "type") ?? type].flat().some((each) => each === type || (each === "integer" && type === "number"))

/** Tells what to write in place of a key that differs from one of the names only in case. */
const spellerOf = (names: ReadonlyArray<string>): ((key: string) => string | undefined) => {
  const [exact, spellings] = [new Set(names), new Map(names.map((name) => [folded(name), name]))]
  return (key) => {
    const meant = exact.has(key) ? undefined : spellings.get(folded(key))
    return meant && `write the argument ${quote(key)} as ${quote(meant)}`
  }
}

const first = <A>(items: Iterable<A>, find: (item: A) => string | undefined): string | undefined => {
  for (const item of items) {
    const found = find(item)
    if (found) return found
  }
  return undefined
}

/** Gives what is wrong with a call's arguments. It looks inside only those that the expression names. */
export const misreadingOf = (
  inputSchema: object,
  { argumentNames, fieldNames }: Expression,
): ((args: Arguments) => string | undefined) => {
  const parameters = own(inputSchema, "properties")
  const atTheTop = spellerOf([...entriesOf(parameters).map(([name]) => name), ...argumentNames])
  const inside = spellerOf(fieldNames)

  const check = (value: unknown, schema: unknown, name: string): string | undefined => {
    // Models send null for what they leave out.
    if (value === null) return undefined
    const type = typeOf(value)
    const fitting = alternatives(schema).filter((each) => admits(each, type))
    if (fitting.length === 0) return `the schema of ${quote(name)} allows no ${type} there`
    const only = fitting.length === 1 ? fitting[0] : undefined
    if (isList(value)) return first(value, (item) => check(item, own(only, "items"), name))
    if (type !== "object") return undefined
    return first(
      entriesOf(value),
      ([key, inner]) => inside(key) ?? check(inner, own(own(only, "properties"), key), name),
    )
  }

  // The usual argument is a scalar of the right type, which is known without a look at the schema.
  const scalarTypes = new Map(
    argumentNames.map((name) => {
      const fitting = SCALARS.filter((sample) => check(sample, own(parameters, name), name) === undefined)
      return [name, new Set<string>(fitting.map((sample) => typeof sample))]
    }),
  )

  return (args) => {
    for (const key in args) {
      const types = scalarTypes.get(key)
      if (types?.has(typeof args[key])) continue
      const problem = types ? check(args[key], own(parameters, key), key) : atTheTop(key)
      if (problem) return problem
    }
    return undefined
  }
}
