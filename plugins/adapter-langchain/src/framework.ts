import { importPeer } from "@mcpstore/plugin"

// Only the types of `langchain` itself are used, so a LangGraph program runs without it.
export const [{ DynamicStructuredTool }, { ToolMessage }] = await importPeer(
  Promise.all([import("@langchain/core/tools"), import("@langchain/core/messages")]),
  "langchain @langchain/core",
)
