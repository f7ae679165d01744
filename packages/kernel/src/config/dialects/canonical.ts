import { serviceFields } from "../../model/definition.js"
import {
  entriesOf,
  isList,
  isPlainObject,
  mapStrings,
  own,
  type Path,
  type PlainObject,
  sameValue,
  withKey,
} from "../../model/json.js"
import { quote } from "../../model/suggest.js"
import { credentialHelpers, quietKeys, restrictingKeys, spellings, transportNames } from "./tables.js"
import { type Report, silentReport } from "../Report.js"

/** What the file around an entry says of how to read it. */
export interface Dialect {
  /** `$NAME` is a variable, as in Gemini's files. */
  readonly bareVariables?: boolean
  /** `timeout` is for listing tools, as in OpenCode's files. */
  readonly listingTimeout?: boolean
  /** The file's policy turns this server off. */
  readonly barred?: boolean
  readonly numeral?: (path: Path) => string | undefined
}

export interface Canonical {
  /** In our own spelling, with its variables unresolved. Keys that nobody knows are kept. */
  readonly definition: PlainObject
  /** Where in the entry a path of the definition is written. */
  readonly originOf: (path: Path) => Path
}

/** One thing that an entry says, and where. `offset` is the index there of a list's first item. */
interface Statement {
  readonly key: string
  readonly value: unknown
  readonly origin: Path
  readonly offset?: number
}

const DEFAULT_START_SECONDS = 30
const TEXT_KEYS: ReadonlySet<string> = new Set(["env", "args", "headers"])
/** A null elsewhere means "not set". Here that could widen access, so it is left for the check to refuse. */
export const accessKeys: ReadonlyArray<string> = ["includeTools", "excludeTools", "owner", "disabled"]

const timeoutOf = (timeout: unknown, origin: Path, dialect: Dialect, report: Report): PlainObject => {
  const number = typeof timeout === "string" && /^\d+$/.test(timeout) ? Number(timeout) : timeout
  if (dialect.listingTimeout)
    return typeof number === "number" && number / 1000 > DEFAULT_START_SECONDS
      ? { startTimeoutSeconds: number / 1000 }
      : {}
  if (typeof number !== "number" || number < 1000) return { callTimeoutSeconds: number }
  if (number <= 3600) {
    const doubt = `timeout ${number} could be seconds or milliseconds, and is read as milliseconds.`
    report.warn(origin, `${doubt} Write callTimeoutSeconds in its place.`)
  }
  return { callTimeoutSeconds: number / 1000 }
}

/** Codex keeps a map of settings for each tool under `tools`, and Copilot writes `["*"]` for all. */
const picksTools = (tools: unknown): boolean =>
  isList(tools)
    ? tools.every((tool) => typeof tool === "string" && tool !== "*")
    : entriesOf(tools).some(([, setting]) => !isPlainObject(setting) || setting.enabled === false)

const restricts = (key: string, value: unknown): boolean =>
  key === "tools" ? picksTools(value) : restrictingKeys.has(key) && value !== false

const statementsOf = (entry: PlainObject, at: Path, dialect: Dialect, report: Report): Array<Statement> =>
  entriesOf(entry).flatMap(([key, value]): Array<Statement> => {
    const origin = [...at, key]
    const said = (keys: PlainObject): Array<Statement> =>
      entriesOf(keys).map(([name, item]) => ({ key: name, value: item, origin }))
    if (key === "transport")
      return isPlainObject(value) ? statementsOf(value, origin, dialect, report) : said({ type: value })
    if (key === "command" && isList(value)) {
      const args = value.length > 1 ? [{ key: "args", value: value.slice(1), origin, offset: 1 }] : []
      return [...said({ command: value[0] ?? "" }), ...args]
    }
    if (key === "command" && isPlainObject(value))
      return [
        ...said({ command: value.path ?? "" }),
        ...statementsOf(withKey(value, "path", undefined), origin, dialect, report),
      ]
    if (key === "timeout") return said(timeoutOf(value, origin, dialect, report))
    if (key === "httpUrl" && entry.type === undefined) return said({ url: value, type: "http" })
    if (restricts(key, value)) {
      const advice = key === "tools" ? " Use includeTools." : ""
      report.warn(origin, `${quote(key)} is another client's restriction, and mcpstore does not enforce it.${advice}`)
    }
    if (credentialHelpers.has(key))
      report.warn(origin, `${quote(key)} is never run. Give the credential in headers, as \${NAME} or \${file:path}.`)
    if (key === "tools" || quietKeys.has(key) || restrictingKeys.has(key) || credentialHelpers.has(key)) return []
    return said(spellings.get(key)?.(value) ?? { [key]: value })
  })

const tidied = ({ key, value, origin, offset = 0 }: Statement, dialect: Dialect): unknown => {
  const asText = (item: unknown, place: string | number): unknown => {
    if (typeof item === "number") return dialect.numeral?.([...origin, place]) ?? String(item)
    if (typeof item === "string" && key !== "args") return item.replace(/^\$env:(\w+)$/, "${$1}")
    return typeof item === "boolean" ? String(item) : item
  }
  if (value === null && Object.hasOwn(serviceFields, key) && !accessKeys.includes(key)) return undefined
  if (key === "type" && typeof value === "string") {
    const name = value.toLowerCase().replace(/[-_ ]/g, "")
    return transportNames.has(name) ? transportNames.get(name) : value
  }
  if (key === "fallbacks" && isList(value)) {
    return value.map((fallback, index) => {
      const numeral = (path: Path) => dialect.numeral?.([...origin, index, ...path])
      return isPlainObject(fallback) ? canonical(fallback, { numeral }).definition : fallback
    })
  }
  if (!TEXT_KEYS.has(key)) return value
  if (isList(value)) return value.map((item, index) => asText(item, index + offset))
  return isPlainObject(value)
    ? Object.fromEntries(entriesOf(value).map(([name, item]) => [name, asText(item, name)]))
    : value
}

/** Two spellings of one key as one value, or nothing if they disagree. What restricts access is never weakened. */
const combined = (key: string, first: unknown, second: unknown): unknown => {
  if (sameValue(first, second)) return first
  if (isPlainObject(first) && isPlainObject(second)) return { ...second, ...first }
  if (key === "disabled") return [first, second].find((each) => typeof each !== "boolean") ?? true
  if (key !== "excludeTools" && key !== "includeTools") return undefined
  if (!isList(first) || !isList(second)) return isList(first) ? second : first
  return key === "excludeTools" ? [...new Set([...first, ...second])] : first.filter((tool) => second.includes(tool))
}

/** Turns the placeholders that only one client writes without `${` into ours. */
const withBraces = (definition: PlainObject, entry: PlainObject, dialect: Dialect): PlainObject => {
  if (!dialect.bareVariables && entry.customUserVars === undefined) return definition
  const braced = mapStrings(definition, (text) =>
    text.replace(/\$\$|\$\{[^{}]*\}|\$([A-Za-z_]\w*)|\{\{(\w+)\}\}/g, (whole, bare?: string, asked?: string) => {
      if (bare !== undefined && dialect.bareVariables) return `\${${bare}}`
      return asked !== undefined && own(entry.customUserVars, asked) !== undefined ? `\${input:${asked}}` : whole
    }),
  )
  return isPlainObject(braced) ? braced : definition
}

const isOurSpelling = ({ key, origin }: Statement): boolean => origin.length === 1 && origin[0] === key

/** An entry in our own spelling, whichever clients' spellings it mixes. */
export const canonical = (entry: PlainObject, dialect: Dialect = {}, report: Report = silentReport): Canonical => {
  const found = new Map<string, Statement>()
  for (const each of statementsOf(entry, [], dialect, report)) {
    const statement = { ...each, value: tidied(each, dialect) }
    const { key, value } = statement
    const earlier = found.get(key)
    if (value === undefined) continue
    const [winner, loser] = earlier && !isOurSpelling(statement) ? [earlier, statement] : [statement, earlier]
    const both = loser && combined(key, winner.value, loser.value)
    if (loser && both === undefined)
      report.warn(loser.origin, `${loser.origin.join(".")} disagrees with ${winner.origin.join(".")}, and is ignored.`)
    found.set(key, { ...winner, value: both === undefined ? winner.value : both })
  }
  const definition = Object.fromEntries([...found].map(([key, { value }]) => [key, value]))
  return {
    definition: withBraces(dialect.barred ? { ...definition, disabled: true } : definition, entry, dialect),
    originOf: (path) => {
      const [key, ...rest] = path
      const { origin, offset = 0 } = found.get(String(key)) ?? {}
      return origin ? [...origin, ...rest.map((part) => (typeof part === "number" ? part + offset : part))] : path
    },
  }
}

/**
 * An entry in which the given keys of ours replace other clients' spellings of them, so that a patch takes effect.
 * `definition` is the entry as it was compiled.
 */
export const respelled = (entry: PlainObject, definition: PlainObject, keys: ReadonlyArray<string>): PlainObject =>
  entriesOf(entry).reduce((result, [written, value]) => {
    const said = canonical({ [written]: value }).definition
    if (Object.hasOwn(serviceFields, written) || !keys.some((key) => Object.hasOwn(said, key))) return result
    const ours = Object.fromEntries(Object.keys(said).map((key) => [key, definition[key]]))
    return { ...withKey(result, written, undefined), ...ours }
  }, entry)
