// What a model is offered of a view: no tool that is only for an app, and two tools in place of those that are deferred.
import { anyOf } from "../model/filter.js"
import { isList, own, valueAt } from "../model/json.js"
import type { Tool } from "../model/mcp.js"
import type { Narrowing } from "../plugin/Adapter.js"
import { toolsOf } from "./stages.js"
import type { View } from "./View.js"

export interface Deferral {
  readonly tools: ReadonlyArray<Tool>
  readonly search: Tool
  readonly call: Tool
  /** `search`, for a framework in which a found tool becomes a real one. */
  readonly discover: Tool
}

export interface Offering {
  /** All that a model may call, deferred or not. */
  readonly tools: ReadonlyArray<Tool>
  readonly listed: ReadonlyArray<Tool>
  /** Absent if nothing is deferred. */
  readonly deferral: Deferral | undefined
}

export const noOffering: Offering = { tools: [], listed: [], deferral: undefined }

export const DEFAULT_FOUND = 5
export const MOST_FOUND = 25
/** Of the services' names in a description. */
const NAMES_CHARS = 3000
const NARROWINGS_KEPT = 64

/** MCP Apps: a tool that only a server's own page may call. */
export const isAppOnly = (tool: Pick<Tool, "_meta">): boolean => {
  const visibility = valueAt(tool._meta, ["ui", "visibility"])
  return isList(visibility) && !visibility.includes("model")
}

const deferralOf = (tools: ReadonlyArray<Tool>, all: ReadonlyArray<Tool>): Deferral => {
  const free = (name: string): string => (all.some((tool) => tool.name === name) ? free(`_${name}`) : name)
  const [search, call] = [free("search_tools"), free("call_tool")]
  // No count is given, so that the text stays the same, and a provider's cache warm, while tools come and go.
  const names = [...new Set(tools.map(({ service }) => service))].toSorted().join(", ")
  const services =
    names.length > NAMES_CHARS ? `${names.slice(0, names.lastIndexOf(", ", NAMES_CHARS))} and more` : names
  const ours = (name: string, description: string, properties: object, required: Array<string>): Tool => ({
    name,
    originalName: name,
    service: "",
    description,
    inputSchema: { type: "object", properties: { ...properties }, required },
  })
  const searching = (then: string): Tool => ({
    ...ours(
      search,
      `Finds more tools than are listed here, of these services: ${services}. ${then}`,
      {
        query: { type: "string", description: "What you want to do, in a few keywords." },
        limit: { type: "integer", description: `How many tools to give. Default: ${DEFAULT_FOUND}.` },
      },
      ["query"],
    ),
    annotations: { readOnlyHint: true },
  })
  return {
    tools,
    search: searching(`It gives their definitions. Run one with ${call}.`),
    discover: searching("What it finds can be called from your next step on."),
    call: ours(
      call,
      `Runs a tool that ${search} has found.`,
      {
        name: { type: "string", description: "The tool's name." },
        arguments: { type: "object", description: "Its arguments, by its inputSchema.", additionalProperties: true },
      },
      ["name"],
    ),
  }
}

const offer = (view: View, { include, exclude = [] }: Narrowing): Offering => {
  const [included, excluded] = [anyOf(include ?? ["*"]), anyOf(exclude)]
  const tools = view.tools().filter((tool) => !isAppOnly(tool) && included(tool.name) && !excluded(tool.name))
  const isDeferred = ({ service, originalName }: Tool): boolean => {
    const visible = view.services.get(service)
    return visible !== undefined && toolsOf(visible).get(originalName)?.deferred === true
  }
  const deferred = tools.filter(isDeferred)
  if (deferred.length === 0) return { tools, listed: tools, deferral: undefined }
  return { tools, listed: tools.filter((tool) => !isDeferred(tool)), deferral: deferralOf(deferred, view.tools()) }
}

const [whole, narrowed] = [new WeakMap<View, Offering>(), new WeakMap<View, Map<string, Offering>>()]

/** The same object for as long as the view is. */
export const offeringOf = (view: View, narrowing?: Narrowing): Offering => {
  if (!narrowing) {
    const offering = whole.get(view) ?? offer(view, {})
    whole.set(view, offering)
    return offering
  }
  const [known, key] = [narrowed.get(view) ?? new Map<string, Offering>(), JSON.stringify(narrowing)]
  const offering = known.get(key) ?? offer(view, narrowing)
  if (known.size >= NARROWINGS_KEPT) known.clear()
  narrowed.set(view, known.set(key, offering))
  return offering
}

/** The tool that the arguments of `call_tool` name: by its listed name, or by a server's own if that is unique. */
export const toolNamedIn = ({ tools }: Offering, args: unknown): Tool | undefined => {
  const name = own(args, "name")
  const alike = tools.filter(({ originalName }) => originalName === name)
  return tools.find((tool) => tool.name === name) ?? (alike.length === 1 ? alike[0] : undefined)
}
