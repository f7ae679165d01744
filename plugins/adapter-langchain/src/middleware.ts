import type { BaseMessage } from "@langchain/core/messages"
import type { DynamicStructuredTool } from "@langchain/core/tools"
import type { AgentMiddleware } from "langchain"
import { ToolMessage } from "./framework.js"
import { requireDynamicTools } from "./version.js"

/** LangGraph throws to interrupt a run or to leave a subgraph, and middleware throws to end one. */
const endsTheRun = (error: unknown): boolean =>
  error instanceof Error && ("is_bubble_up" in error || ("~brand" in error && error["~brand"] === "MiddlewareError"))

type Tools = ReadonlyMap<string, DynamicStructuredTool>

interface Offer {
  readonly listed: Tools
  readonly deferred?: Tools
  readonly search?: DynamicStructuredTool
}

/** What a thread's searches have found, in the order of finding. Its messages are the only memory, so no run sees another's. */
const foundIn = (messages: ReadonlyArray<BaseMessage>, search: string): Set<string> =>
  new Set(
    messages.flatMap((message) => {
      const tools: unknown =
        ToolMessage.isInstance(message) && message.name === search && message.artifact?.structuredContent?.tools
      return Array.isArray(tools) ? tools.map((tool) => String(tool?.name)) : []
    }),
  )

const toolsFor = (
  { listed, deferred, search }: Offer,
  messages: ReadonlyArray<BaseMessage>,
): Array<DynamicStructuredTool> => {
  if (!search) return [...listed.values()]
  return [
    ...listed.values(),
    search,
    ...[...foundIn(messages, search.name)].flatMap((name) => deferred?.get(name) ?? []),
  ]
}

const toolNamed = ({ listed, deferred, search }: Offer, name: string): DynamicStructuredTool | undefined =>
  search?.name === name ? search : (listed.get(name) ?? deferred?.get(name))

export const makeMiddleware = (name: string, current: () => Offer): AgentMiddleware => {
  requireDynamicTools()
  // A model may call a tool that has left the view since it was offered. The tool itself then says so.
  const offered = new Map<string, DynamicStructuredTool>()

  return {
    name,
    wrapModelCall: (request, handler) => {
      const taken = new Set(request.tools.map((tool) => tool.name))
      const added = toolsFor(current(), request.state.messages).filter((tool) => !taken.has(tool.name))
      for (const tool of added) offered.set(tool.name, tool)
      return handler({ ...request, tools: [...request.tools, ...added] })
    },
    wrapToolCall: async (request, handler) => {
      const { name: called, id = "" } = request.toolCall
      try {
        return await handler({ ...request, tool: request.tool ?? toolNamed(current(), called) ?? offered.get(called) })
      } catch (error) {
        // Once any middleware wraps tool calls, LangChain stops turning the errors of the agent's own tools into messages.
        if (endsTheRun(error) || request.runtime.signal?.aborted) throw error
        return new ToolMessage({ name: called, tool_call_id: id, status: "error", content: String(error) })
      }
    },
  }
}
