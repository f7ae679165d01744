import { type AdapterOptions, defineAdapter, toolConverter } from "@mcpstore/plugin"
import type { Tool } from "@openai/agents"
import { withDeferred } from "./deferred.js"
import { liveList } from "./live.js"
import { makeTool, type McpTool } from "./tool.js"

interface Members {
  /**
   * A list for an agent's `tools` that follows the view, also between the turns of one run.
   * Spreading it takes a snapshot, so pass your own tools here. They win a clash of names.
   */
  readonly live: <Context = unknown>(own?: ReadonlyArray<Tool<Context>>) => Array<Tool<Context>>
}

// The SDK has no tool output for audio. On request it is sent as a file.
const convert = toolConverter(makeTool, { media: ["image", "file"] })

/**
 * Tools for the OpenAI Agents SDK.
 *
 * ```ts
 * new Agent({ name: "research", tools: agent.for(openaiAgents).live() })
 * ```
 */
export const openaiAgents = defineAdapter<"openai-agents", Array<McpTool>, AdapterOptions, Members>({
  name: "openai-agents",
  convert: (handles, options, context) => [...convert(handles, options, context).values()],
  members: (view, options, context) => ({
    live: <Context>(own: ReadonlyArray<Tool<Context>> = []) =>
      liveList<Tool<Context>>(() => {
        const found = convert.discover(view.handles(), options, context)
        return found
          ? withDeferred(found.listed, found.deferred, found.search)
          : convert(view.handles(), options, context)
      }, own),
  }),
})

export default openaiAgents
