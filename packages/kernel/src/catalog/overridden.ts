import type * as Mcp from "@modelcontextprotocol/client"
import { canonicalText, entriesOf, isList, isPlainObject } from "../model/json.js"
import type { Override } from "../model/terms.js"

/** An object's schema without some of its properties. */
const without = <S>(schema: S, names: ReadonlyArray<string>): S => {
  if (!isPlainObject(schema)) return schema
  const reduce = (key: string, value: unknown): unknown => {
    if (key === "properties") return Object.fromEntries(entriesOf(value).filter(([name]) => !names.includes(name)))
    if (!isList(value)) return value
    if (key === "required") return value.filter((name) => !names.includes(String(name)))
    return ["allOf", "anyOf", "oneOf"].includes(key) ? value.map((branch) => without(branch, names)) : value
  }
  return { ...schema, ...Object.fromEntries(entriesOf(schema).map(([key, value]) => [key, reduce(key, value)])) }
}

const VARIANTS_KEPT = 64
const variants = new WeakMap<Mcp.Tool, Map<string, Mcp.Tool>>()

/** A tool as an override shows it. It is the same object for all who see it alike, so that adapters convert it once. */
export const overridden = (tool: Mcp.Tool, override: Override | undefined): Mcp.Tool => {
  if (!override) return tool
  const { annotations = {}, pin = {}, ...texts } = override
  const pinned = Object.keys(pin)
  const known = variants.get(tool) ?? new Map<string, Mcp.Tool>()
  const look = canonicalText([texts, annotations, pinned])
  const shown = known.get(look) ?? {
    ...tool,
    ...texts,
    ...(Object.keys(annotations).length > 0 && { annotations: { ...tool.annotations, ...annotations } }),
    ...(pinned.length > 0 && { inputSchema: without(tool.inputSchema, pinned) }),
  }
  if (known.size >= VARIANTS_KEPT) known.clear()
  variants.set(tool, known.set(look, shown))
  return shown
}
