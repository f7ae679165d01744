import type { Config } from "@mcpstore/schemas"
import { makeCell } from "../data/cell.js"
import { send } from "../data/client.js"
import { isObject, type JsonObject, membersOf, parseObject } from "../data/json.js"
import { asJson } from "../format.js"

/** The config as the daemon had it at one revision. */
export interface Version {
  readonly config: Config
  readonly text: string
  readonly etag: string
}

/** An edit that is not applied yet, and the version that it began from. */
export interface Draft {
  readonly base: Version
  readonly text: string
}

/** It outlives the view, so that looking something up elsewhere loses nothing. */
export const draft = makeCell<Draft | undefined>(undefined)

addEventListener("beforeunload", (event) => draft.get() && event.preventDefault())

export const readVersion = async (signal: AbortSignal): Promise<Version> => {
  const response = await send("GET /api/config", { signal })
  const config: Config = await response.json()
  return { config, text: asJson(config), etag: response.headers.get("etag") ?? "" }
}

const sections = ["mcpServers", "mcpstore", "clients", "agents"] as const

/** Throws an error for people if the text is no config. What is inside each section is for the daemon to judge. */
export const parseConfig = (text: string): Config => {
  const value = parseObject(text)
  const stray = Object.keys(value).find((key) => !sections.some((section) => section === key))
  if (stray !== undefined) throw new Error(`"${stray}" is no section. The sections are ${sections.join(", ")}.`)
  const section = (name: (typeof sections)[number]): JsonObject => {
    const content = value[name]
    if (isObject(content)) return content
    throw new Error(`"${name}" must be there, as an object. Write {} to empty it.`)
  }
  return {
    mcpServers: section("mcpServers"),
    mcpstore: section("mcpstore"),
    clients: section("clients"),
    agents: section("agents"),
  }
}

/**
 * Makes a draft's changes again on a newer version, entry by entry. Where both changed one entry the draft's stands,
 * and `clashes` names it.
 */
export const rebase = ({ base, text }: Draft, latest: Version): { text: string; clashes: Array<string> } => {
  const edited = parseConfig(text)
  const clashes: Array<string> = []
  const merge = (section: (typeof sections)[number]): JsonObject => {
    const before = membersOf(base.config[section])
    const mine = membersOf(edited[section])
    const merged = membersOf(latest.config[section])
    for (const key of new Set([...before.keys(), ...mine.keys()])) {
      const [was, wanted, is] = [before, mine, merged].map((members) => JSON.stringify(members.get(key)))
      if (wanted === was) continue
      if (is !== was && is !== wanted) clashes.push(`${section}.${key}`)
      if (mine.has(key)) merged.set(key, mine.get(key))
      else merged.delete(key)
    }
    return Object.fromEntries(merged)
  }
  return { text: asJson(Object.fromEntries(sections.map((section) => [section, merge(section)]))), clashes }
}
