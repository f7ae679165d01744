import type { DynamicStructuredTool } from "@langchain/core/tools"
import { type AdapterOptions, defineAdapter, toolConverter } from "@mcpstore/plugin"
import type { AgentMiddleware } from "langchain"
import { makeMiddleware } from "./middleware.js"
import { makeTool } from "./tool.js"

interface Members {
  /**
   * Offers the view's tools afresh at each step of a `createAgent` run, beside the agent's own.
   * Two of these in one agent need different names.
   */
  readonly middleware: (options?: { readonly name?: string }) => AgentMiddleware
}

const convert = toolConverter(makeTool, { enhanceDescriptions: true })

/**
 * Tools for LangChain and LangGraph.
 *
 * ```ts
 * createAgent({ model, tools: agent.for(langchain).listTools() })
 * createAgent({ model, middleware: [agent.for(langchain).middleware()] })
 * ```
 */
export const langchain = defineAdapter<"langchain", Array<DynamicStructuredTool>, AdapterOptions, Members>({
  name: "langchain",
  convert: (handles, options, context) => [...convert(handles, options, context).values()],
  members: (view, options, context) => ({
    middleware: ({ name = "McpStoreMiddleware" } = {}) =>
      makeMiddleware(
        name,
        () =>
          convert.discover(view.handles(), options, context) ?? { listed: convert(view.handles(), options, context) },
      ),
  }),
})

export default langchain
