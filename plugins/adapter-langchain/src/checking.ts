import type { DynamicStructuredTool } from "@langchain/core/tools"
import { type ModelSchema, modelSchema, type ModelTool } from "@mcpstore/plugin"

type Shape = ModelSchema["properties"][string]

/** Leaves out what validators disagree on. A server's pattern could also keep this process busy for hours. */
const loosen = (shape: Shape): void => {
  delete shape.pattern
  delete shape.format
  delete shape.multipleOf
  const { properties = {}, anyOf = [], items, additionalProperties } = shape
  for (const inner of [...Object.values(properties), ...anyOf, items, additionalProperties])
    if (typeof inner === "object") loosen(inner)
}

/**
 * LangChain checks arguments against the schema that it shows the model, and writes into that schema as it does.
 * This gives the check a copy of its own, which refuses nothing that the server's schema allows.
 */
export const checkLeniently = (tool: DynamicStructuredTool, { definition, readArguments }: ModelTool): void => {
  const { call } = tool
  let checker: DynamicStructuredTool | undefined

  const makeChecker = (): DynamicStructuredTool => {
    const schema = modelSchema(definition.inputSchema)
    loosen(schema)
    return Object.create(tool, { schema: { value: schema } })
  }

  const lenient = (...[input, config, tags]: Parameters<typeof call>): unknown => {
    // `call` unwraps whatever looks like a tool call, also arguments that `invoke` has just taken out of one.
    const toolCall = config && "toolCall" in config ? config.toolCall : undefined
    const unwrapped = toolCall?.args === input && toolCall?.args.type === "tool_call"
    const args = readArguments(input)
    checker ??= makeChecker()
    return call.call(checker, unwrapped ? { ...toolCall, args } : args, config, tags)
  }
  Object.defineProperty(tool, "call", { value: lenient, writable: true, configurable: true })
}
