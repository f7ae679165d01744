import { isObject, type JsonObject, membersOf } from "../data/json.js"

type Control =
  | { readonly kind: "text" | "json" }
  | { readonly kind: "number"; readonly whole: boolean; readonly min?: number; readonly max?: number }
  | { readonly kind: "choice"; readonly options: ReadonlyArray<unknown> }
  | { readonly kind: "list"; readonly item: Shape }
  | { readonly kind: "group"; readonly members: ReadonlyArray<Property> }

/** How a schema is asked for. What no control can express is asked for as JSON. */
export type Shape = Control & { readonly description?: string; readonly fallback?: unknown }

export interface Property {
  readonly name: string
  readonly required: boolean
  readonly shape: Shape
}

/** A server's schema may refer to itself, or fan out through references, so a form has limits. */
const MOST_DEPTH = 5
const MOST_FIELDS = 300

const numberIn = (value: unknown): number | undefined => (typeof value === "number" ? value : undefined)
const listIn = (value: unknown): ReadonlyArray<unknown> => (Array.isArray(value) ? value : [])

const targetOf = (reference: string, root: JsonObject): unknown =>
  reference
    .split("/")
    .slice(1)
    .map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"))
    .reduce<unknown>((at, step) => (isObject(at) && Object.hasOwn(at, step) ? at[step] : undefined), root)

export const shapeOf = (root: JsonObject): Shape => {
  let fields = 0

  const controlOf = (schema: JsonObject, depth: number, within: ReadonlyArray<string>): Control => {
    const types = [schema.type].flat().filter((type) => type !== "null")
    const type = types.length === 1 ? types[0] : undefined
    if (Array.isArray(schema.enum)) return { kind: "choice", options: schema.enum }
    if ("const" in schema) return { kind: "choice", options: [schema.const] }
    if (type === "boolean") return { kind: "choice", options: [true, false] }
    if (type === "string") return { kind: "text" }
    if (type === "number" || type === "integer")
      return { kind: "number", whole: type === "integer", min: numberIn(schema.minimum), max: numberIn(schema.maximum) }
    if (depth >= MOST_DEPTH || fields > MOST_FIELDS) return { kind: "json" }
    if (type === "array" && isObject(schema.items))
      return { kind: "list", item: visit(schema.items, depth + 1, within) }

    const properties = [...membersOf(schema.properties)]
    const open = properties.length === 0 && (depth > 0 || Boolean(schema.additionalProperties))
    const combined = properties.length === 0 && (schema.anyOf ?? schema.oneOf ?? schema.allOf)
    if (open || combined || properties.length > MOST_FIELDS) return { kind: "json" }
    const required = new Set(listIn(schema.required))
    const members = properties.map(([name, property]) => ({
      name,
      required: required.has(name),
      shape: visit(property, depth + 1, within),
    }))
    return { kind: "group", members }
  }

  const visit = (schema: unknown, depth: number, within: ReadonlyArray<string>): Shape => {
    fields++
    if (!isObject(schema)) return { kind: "json" }
    const { $ref, anyOf, oneOf, allOf, ...rest } = schema
    const notes = {
      description: typeof schema.description === "string" ? schema.description : undefined,
      fallback: schema.default,
    }
    if (typeof $ref === "string") {
      const target = $ref.startsWith("#") && !within.includes($ref) ? targetOf($ref, root) : undefined
      return isObject(target) ? visit({ ...target, ...rest }, depth, [...within, $ref]) : { kind: "json", ...notes }
    }
    // An optional value is often written as "this, or null".
    const [only, ...others] = listIn(anyOf ?? oneOf ?? allOf).filter((each) => !isObject(each) || each.type !== "null")
    if (isObject(only) && others.length === 0) return visit({ ...only, ...rest }, depth, within)
    return { ...controlOf(schema, depth, within), ...notes }
  }

  return visit(root, 0, ["#"])
}
