import { text } from "node:stream/consumers"
import { exactJson } from "@mcpstore/kernel"
import type { CallToolResult } from "@mcpstore/sdk"
import { FAILED } from "../exit.js"
import { report } from "../output.js"
import { parseObject } from "../parseObject.js"
import { printable } from "../printable.js"
import { daemonFor, viewPath } from "../runningDaemon.js"
import { contextOf, type GlobalOptions, withStore } from "../space.js"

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

export const call = async (
  name: string,
  json: string,
  options: GlobalOptions & { readonly agent?: string },
): Promise<void> => {
  const args = exactJson.withBigInts(parseObject(json === "-" ? await text(process.stdin) : json, "The arguments"))
  const daemon = await daemonFor(options)
  const result = await (daemon
    ? daemon.ask<CallToolResult>("POST", `${viewPath(options.agent)}/tools/${encodeURIComponent(name)}/call`, args)
    : withStore(options, (store) => contextOf(store, options.agent).callTool(name, args), { logLevel: "error" }))
  report(options, result, () => describeResult(result))
  if (result.isError === true) process.exitCode = FAILED
}
