// What `search_tools` and `call_tool` answer, at the gateway and in every adapter.
import { DEFAULT_FOUND, MOST_FOUND, type Offering } from "../catalog/offering.js"
import { ToolNotFound } from "../model/errors.js"
import { exactJson, own } from "../model/json.js"
import type { Arguments, CallOptions, CallToolResult, Tool } from "../model/mcp.js"
import { nearest, quote } from "../model/suggest.js"
import type { SearchTools, ToolSource } from "./ToolSource.js"

const BRIEF_CHARS = 200

/** The best of `among`, which may be only a part of what the view has. */
const best = async (search: SearchTools, among: ReadonlyArray<Tool>, query: string, limit: number) => {
  const names = new Set(among.map(({ name }) => name))
  const within = async (most: number) => {
    const found = await search(query, most)
    const kept = found.filter(({ name }) => names.has(name))
    return kept.length >= limit || found.length < most ? kept.slice(0, limit) : undefined
  }
  return (await within(limit)) ?? (await within(Number.MAX_SAFE_INTEGER)) ?? []
}

/** With `whole`, the result holds each definition. Without, the framework is about to show them itself. */
export const answerSearch = async (
  search: SearchTools,
  among: ReadonlyArray<Tool>,
  args: unknown,
  whole: boolean,
): Promise<CallToolResult> => {
  const [query, asked] = [own(args, "query"), Math.trunc(Number(own(args, "limit")))]
  if (typeof query !== "string")
    return { isError: true, content: [{ type: "text", text: 'Give a query, as in {"query": "read a file"}.' }] }
  const found = await best(search, among, query, asked >= 1 ? Math.min(asked, MOST_FOUND) : DEFAULT_FOUND)
  const tools = found.map(({ name, description, inputSchema }) =>
    whole ? { name, description, inputSchema } : { name, description: description.slice(0, BRIEF_CHARS) },
  )
  const structuredContent = { tools, ...(tools.length === 0 && { note: "Nothing matches. Try other words." }) }
  return { content: [{ type: "text", text: exactJson.stringify(structuredContent) }], structuredContent }
}

/** Why `call_tool` found nothing, with the names that the model may have meant. */
export const noSuchTool = async (
  { search, call }: Pick<ToolSource, "search" | "call">,
  { tools }: Offering,
  args: unknown,
  { user }: CallOptions,
): Promise<ToolNotFound> => {
  const name = own(args, "name")
  if (typeof name !== "string")
    return new ToolNotFound({ message: 'Name the tool, as in {"name": "files_read", "arguments": {}}.' })
  // No service has an empty name, so the store refuses this too, and records it.
  await call({ name, service: "", originalName: name }, {}, { user, timeoutMs: 0 }).catch(() => undefined)
  const spelt = nearest(
    name,
    tools.map((tool) => tool.name),
  )
  const similar = (await best(search, tools, name.slice(0, BRIEF_CHARS), DEFAULT_FOUND)).map((tool) => tool.name)
  const near = [...new Set([spelt ?? [], similar].flat())].map(quote)
  const advice = near.length > 0 ? `Did you mean ${near.join(", ")}?` : "Search for it first."
  return new ToolNotFound({ message: `There is no tool ${quote(name)}. ${advice}` })
}

/** What `call_tool` is to pass on. Models often write it as JSON text. The store refuses what is still no object. */
export const argumentsIn = (args: unknown): Arguments => {
  const given = own(args, "arguments") ?? {}
  try {
    return typeof given === "string" ? exactJson.parse(given) : (given as Arguments)
  } catch {
    return given as Arguments
  }
}
