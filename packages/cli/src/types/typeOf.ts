// From a JSON Schema to a TypeScript type. What cannot be said in one is `unknown`, so no valid value is refused.
import { entriesOf, isList, isPlainObject, own, type PlainObject, valueAt } from "@mcpstore/kernel"
import { visible } from "@mcpstore/sdk/internal"

const MAX_DEPTH = 20
/** References are written out in place, so a schema could otherwise double at each level. */
const MAX_NODES = 5000
const COMMENT_CHARS = 300

const scalars: Readonly<Record<string, string>> = {
  string: "string",
  number: "number",
  boolean: "boolean",
  null: "null",
}

/** A server's text as a TypeScript literal, in which a reviewer sees every character. */
export const literal = (value: unknown): string => visible(JSON.stringify(value))

export const comment = (text: unknown, indent: string): string => {
  const line = typeof text === "string" ? text.trim().replace(/\s+/g, " ").slice(0, COMMENT_CHARS) : ""
  return line === "" ? "" : `${indent}/** ${visible(line).replaceAll("*/", "*\\/").replaceAll("@", "\\@")} */\n`
}

const joined = (types: ReadonlyArray<string>, operator: "|" | "&"): string => {
  const parts = [...new Set(types)].filter((type) => operator === "|" || type !== "unknown")
  if (parts.length <= 1) return parts[0] ?? (operator === "|" ? "never" : "unknown")
  return parts.includes("unknown") ? "unknown" : `(${parts.join(` ${operator} `)})`
}

/** `sent` is for arguments, where an integer may be a `bigint` and a list may be read-only. */
export const typeOf = (root: unknown, sent: boolean, margin: string): string => {
  let nodes = 0

  const objectOf = (schema: PlainObject, path: ReadonlyArray<unknown>, indent: string): string => {
    const inner = `${indent}  `
    const required = isList(schema.required) ? schema.required : []
    const declared = entriesOf(schema.properties)
    const members = declared.map(([name, each]) => {
      const mark = required.includes(name) ? "" : "?"
      return `${comment(own(each, "description"), inner)}${inner}${literal(name)}${mark}: ${visit(each, path, inner)}\n`
    })
    const more = schema.additionalProperties
    if (members.length === 0 && more === false && !schema.patternProperties) return "Record<string, never>"
    if (members.length === 0 && isPlainObject(more) && Object.keys(more).length > 0)
      return `{ [key: string]: ${visit(more, path, indent)} }`
    // An index signature would refuse a value whose type is an interface, and `object` does not.
    if (members.length === 0) return sent ? "object" : "Record<string, unknown>"
    const shape = `{\n${members.join("")}${indent}}`
    if (!more && !schema.patternProperties) return shape
    return sent ? `(${shape} | (${shape} & Record<string, unknown>))` : `(${shape} & Record<string, unknown>)`
  }

  const ofType = (type: unknown, schema: PlainObject, path: ReadonlyArray<unknown>, indent: string): string => {
    if (type === "object") return objectOf(schema, path, indent)
    if (type === "integer") return sent ? "(number | bigint)" : "number"
    if (type !== "array") return new Map(Object.entries(scalars)).get(String(type)) ?? "unknown"
    const item = schema.prefixItems || isList(schema.items) ? "unknown" : visit(schema.items, path, indent)
    return `${sent ? "ReadonlyArray" : "Array"}<${item}>`
  }

  const targetOf = (reference: unknown): unknown =>
    typeof reference === "string" && reference.startsWith("#")
      ? valueAt(
          root,
          reference
            .split("/")
            .slice(1)
            .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~")),
        )
      : undefined

  const visit = (schema: unknown, above: ReadonlyArray<unknown>, indent: string): string => {
    if (schema === false) return "never"
    if (!isPlainObject(schema) || above.includes(schema) || above.length > MAX_DEPTH || ++nodes > MAX_NODES)
      return "unknown"
    const path = [...above, schema]
    const branches = (key: string): Array<string> => {
      const list = schema[key]
      return isList(list) ? list.map((each) => visit(each, path, indent)) : ["unknown"]
    }
    const values = "const" in schema ? [schema.const] : schema.enum
    const kinds = schema.type ?? (schema.properties ? "object" : undefined)
    const plain =
      isList(values) && values.every((value) => value === null || typeof value !== "object")
        ? values.map(literal)
        : [kinds].flat().map((type) => ofType(type, schema, path, indent))
    const parts = [plain, branches("anyOf"), branches("oneOf")].map((types) => joined(types, "|"))
    const whole = joined([...parts, ...branches("allOf"), visit(targetOf(schema.$ref), path, indent)], "&")
    return schema.nullable === true ? joined([whole, "null"], "|") : whole
  }

  return visit(root, [], margin)
}
