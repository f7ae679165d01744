import type { Path } from "@mcpstore/plugin"

export const isTable = (value: unknown): value is object =>
  typeof value === "object" && value !== null && !Array.isArray(value)

const quoted = (text: string): string => JSON.stringify(text).replaceAll("\u007f", "\\u007f")

/** A dotted key. An index is left out, since a header always means a list's last table. */
export const keyText = (path: Path): string =>
  path.flatMap((key) => (typeof key === "number" ? [] : [/^[\w-]+$/.test(key) ? key : quoted(key)])).join(".")

export const assignments = (table: object): Array<string> =>
  Object.entries(table).flatMap(([key, value]) => (value === undefined ? [] : [`${keyText([key])} = ${inline(value)}`]))

export const bracketed = (items: ReadonlyArray<string>, list: boolean): string => {
  if (list) return `[${items.join(", ")}]`
  return items.length === 0 ? "{}" : `{ ${items.join(", ")} }`
}

/** A value on one line. */
export const inline = (value: unknown): string => {
  if (value === null || value === undefined) throw new Error("TOML has no null. Leave that value out.")
  if (Array.isArray(value)) return bracketed(value.map(inline), true)
  if (isTable(value)) return bracketed(assignments(value), false)
  return typeof value === "string" ? quoted(value) : JSON.stringify(value)
}

/** The lines of a table under its own header. One that holds only tables gives each of them a header instead. */
export const sectionLines = (path: Path, table: object): Array<string> => {
  const entries = Object.entries(table)
  if (path.length === 1 && entries.length > 0 && entries.every(([, value]) => isTable(value)))
    return entries.flatMap(([key, value]) => sectionLines([...path, key], value))
  return ["", `[${keyText(path)}]`, ...assignments(table)]
}
