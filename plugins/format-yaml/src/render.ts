/** Text that every YAML version reads as itself, also inside brackets. */
const PLAIN = /^(?!(?:true|false|null|yes|no|on|off|y|n)$)[A-Za-z_][\w./@-]*(?::\/\/[\w./@:-]*[\w/])?$/i

const isNested = (value: unknown): value is object => typeof value === "object" && value !== null

const entriesOf = (map: object): Array<[string, unknown]> =>
  Object.entries(map).filter(([, value]) => value !== undefined)

/** A value on one line. */
export const flow = (value: unknown): string => {
  if (Array.isArray(value)) return `[${value.map(flow).join(", ")}]`
  if (!isNested(value))
    return typeof value === "string" && PLAIN.test(value) ? value : (JSON.stringify(value) ?? "null")
  const entries = entriesOf(value).map(([key, item]) => `${flow(key)}: ${flow(item)}`)
  return entries.length === 0 ? "{}" : `{ ${entries.join(", ")} }`
}

/** Maps take a line for each key, and plain lists stay on one. */
export const takesLines = (value: unknown): value is object =>
  Array.isArray(value) ? value.some(isNested) : isNested(value) && entriesOf(value).length > 0

/** The lines of a map's entry or, with no `key`, of a list's item. `unit` is one level of indentation. */
export const itemLines = (key: string | undefined, value: unknown, unit: string): Array<string> => {
  const label = key === undefined ? "-" : `${flow(key)}:`
  if (!takesLines(value)) return [`${label} ${flow(value)}`]
  const lines = blockLines(value, unit)
  if (key === undefined) return lines.map((line, index) => (index === 0 ? "- " : "  ") + line)
  return [label, ...lines.map((line) => unit + line)]
}

export const blockLines = (value: object, unit: string): Array<string> =>
  Array.isArray(value)
    ? value.flatMap((item) => itemLines(undefined, item, unit))
    : entriesOf(value).flatMap(([key, item]) => itemLines(key, item, unit))
