import { text } from "node:stream/consumers"
import { exactJson } from "@mcpstore/kernel"
import type { CallToolResult } from "@mcpstore/sdk"
import { FAILED } from "../exit.js"
import { report } from "../output.js"
import { argumentsFrom } from "../parameters.js"
import { parseObject } from "../parseObject.js"
import { printable } from "../printable.js"
import { type Reachable, type ViewOptions, withView } from "../withView.js"

const describeBlock = (block: CallToolResult["content"][number]): string => {
  if (block.type === "text") return block.text
  if (block.type === "resource_link") return `[link ${block.uri}]`
  if (block.type === "resource")
    return "text" in block.resource ? block.resource.text : `[resource ${block.resource.uri}]`
  return `[${block.type} ${block.mimeType}; add --json for its data]`
}

const describeResult = (result: CallToolResult): string => {
  const { content, structuredContent } = exactJson.withBigInts(result)
  const described =
    content.length > 0 ? content.map(describeBlock).join("\n") : (exactJson.stringify(structuredContent, 2) ?? "")
  return process.stdout.isTTY ? printable(described) : described
}

export const call = async (name: string, words: ReadonlyArray<string>, options: ViewOptions): Promise<void> => {
  const [json = "{}", ...more] = words
  const isJson = more.length === 0 && !/^[^={[]+=/.test(json)
  const given = isJson ? parseObject(json === "-" ? await text(process.stdin) : json, "The arguments") : undefined
  const calling = async ({ findTool, callTool }: Reachable): Promise<CallToolResult> => {
    if (given) return callTool(name, exactJson.withBigInts(given))
    const tool = await findTool(name)
    // Without a tool, the store refuses the call, says why and records it.
    return callTool(name, tool ? argumentsFrom(words, tool) : {})
  }
  const result = await withView(options, calling, { logLevel: "error" })
  report(options, result, () => describeResult(result))
  if (result.isError === true) process.exitCode = FAILED
}
