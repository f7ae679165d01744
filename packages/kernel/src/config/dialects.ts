import { entriesOf, isList, isPlainObject, own, type Path, type PlainObject } from "../model/json.js"
import { didYouMean } from "../model/suggest.js"
import type { ParsedDocument } from "./parse.js"
import type { Report } from "./Report.js"

export interface ServerEntry {
  readonly name: string
  /** Where it is written in the main document. */
  readonly path: Path
  readonly entry: unknown
}

/** The server entries of a main document, or nothing, with an error, if the document cannot be used at all. */
export const findServers = ({ value }: ParsedDocument, report: Report): ReadonlyArray<ServerEntry> | undefined => {
  const servers = own(value, "mcpServers")
  if (isPlainObject(servers)) {
    return entriesOf(servers).map(([name, entry]) => ({ name, entry, path: ["mcpServers", name] }))
  }
  if (servers !== undefined) {
    report.error(["mcpServers"], "mcpServers must be a map of names to servers.")
    return undefined
  }
  const stray = Object.keys(value).find((key) => key !== "mcpstore" && key !== "$schema")
  if (stray === undefined) return []
  report.error([stray], `There is no mcpServers map.${didYouMean(stray, ["mcpServers"])}`)
  return undefined
}

const asText = (value: unknown): unknown =>
  typeof value === "number" || typeof value === "boolean" ? String(value) : value

const asTexts = (value: unknown): unknown => {
  if (isList(value)) return value.map(asText)
  return isPlainObject(value) ? Object.fromEntries(entriesOf(value).map(([key, item]) => [key, asText(item)])) : value
}

const textKeys: ReadonlySet<string> = new Set(["env", "args", "headers"])

/** An entry in our own spelling. */
export const canonical = (entry: PlainObject): PlainObject =>
  Object.fromEntries(entriesOf(entry).map(([key, value]) => [key, textKeys.has(key) ? asTexts(value) : value]))
