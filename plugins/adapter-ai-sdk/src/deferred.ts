import type { ToolHandle } from "@mcpstore/plugin"
import type { ToolSet } from "ai"
import { ai } from "./tool.js"

type Tools = ReadonlyMap<string, ToolSet[string]>

/** From version 7 on, the SDK keeps for each run which deferred tools it has found. */
export const defersByItself = "toolSearch" in ai

const made = new WeakMap<Tools, Tools>()

const namesIn = (found: unknown): Array<string> => {
  const tools = typeof found === "object" && found !== null && "tools" in found ? found.tools : undefined
  return Array.isArray(tools) ? tools.map(({ name }) => String(name)) : []
}

/** Deferred tools come last, so that finding one leaves the start of the prompt, and a provider's cache, as it is. */
export const withDeferred = (listed: Tools, deferred: Tools, search: ToolHandle): Tools => {
  const known = made.get(deferred)
  if (known) return known
  const searching = ai.toolSearch({
    search: async ({ query }) => namesIn((await search.call({ query })).structuredContent),
  })
  const tools: Tools = new Map([
    ...listed,
    [search.name, { ...searching, description: search.definition.description }],
    ...[...deferred].map(([name, tool]) => [name, { ...tool, deferLoading: true }] as const),
  ])
  made.set(deferred, tools)
  return tools
}
