import type { CallbackManagerForToolRun } from "@langchain/core/callbacks/manager"
import type * as Tools from "@langchain/core/tools"
import type { ModelCall, ModelPart, ModelTool } from "@mcpstore/plugin"
import { type Config, verdictOn } from "./approval.js"
import { checkLeniently } from "./checking.js"
import { DynamicStructuredTool, ToolMessage } from "./framework.js"

/** Progress becomes tool events, which LangGraph's `tools` stream mode and callback handlers receive. */
const listenerOf = (run: CallbackManagerForToolRun | undefined): ModelCall["onProgress"] =>
  run?.handlers.some((handler) => handler.handleToolEvent)
    ? (progress) => void run.handleToolEvent(progress).catch(() => undefined)
    : undefined

/** OpenAI refuses a file that has no name. */
const toBlock = (part: ModelPart): object =>
  part.type === "file" ? { ...part, metadata: { filename: "document.pdf" } } : part

export const makeTool = (tool: ModelTool): Tools.DynamicStructuredTool => {
  const { name, description, inputSchema, definition } = tool

  const func = async (input: Record<string, unknown>, run?: CallbackManagerForToolRun, config: Config = {}) => {
    const toolCallId = config.toolCall?.id
    // A thrown error would end a run that has middleware, so only a call that no model made throws.
    const failure = (content: string, artifact?: unknown): [unknown, unknown] => {
      if (!toolCallId) throw new Error(content, { cause: artifact })
      return [new ToolMessage({ name, tool_call_id: toolCallId, status: "error", content, artifact }), artifact]
    }

    const verdict = verdictOn(tool, input, config)
    if (verdict.refusal !== undefined) return failure(verdict.refusal)

    const { args, approval } = verdict
    const result = await tool.call(args, { signal: config.signal, toolCallId, approval, onProgress: listenerOf(run) })
    if (result.isError === true) return failure(tool.text(result), result)
    const content = tool.content(result)
    return [typeof content === "string" ? content : content.map(toBlock), result]
  }

  const { service, originalName, annotations } = definition
  const made: Tools.DynamicStructuredTool = new DynamicStructuredTool({
    name,
    description,
    schema: inputSchema,
    responseFormat: "content_and_artifact",
    verboseParsingErrors: true,
    metadata: { service, originalName, ...(annotations && { annotations }) },
    func,
  })
  checkLeniently(made, tool)
  return made
}
