import type { RunContext } from "@openai/agents"
import { foundBy, type McpTool, sdk } from "./tool.js"

type Tools = ReadonlyMap<string, McpTool>

const made = new WeakMap<Tools, Tools>()

/** The SDK looks up the calls of a saved run among its enabled tools. No model is asked outside a trace. */
const isBeingRestored = ({ usage }: RunContext): boolean => usage.requests > 0 && sdk.getCurrentTrace() === null

/** A restored run has forgotten its searches, but not the tools that its user has decided on. */
const hasFound = (context: RunContext, name: string, tool: McpTool): boolean =>
  foundBy(context)?.has(name) === true ||
  isBeingRestored(context) ||
  Object.hasOwn(context.toJSON().approvals, tool.name)

/** Each deferred tool is enabled for the runs that have found it. They come last, which keeps a provider's cache warm. */
export const withDeferred = (listed: Tools, deferred: Tools, search: McpTool): Tools => {
  const known = made.get(deferred)
  if (known) return known
  const hidden = ([name, tool]: readonly [string, McpTool]): [string, McpTool] => {
    const isEnabled: McpTool["isEnabled"] = async (context) => hasFound(context, name, tool)
    return [
      name,
      Object.defineProperties(
        { ...tool },
        { ...Object.getOwnPropertyDescriptors(tool), isEnabled: { value: isEnabled, enumerable: true } },
      ),
    ]
  }
  const tools = new Map([...listed, [search.name, search], ...[...deferred].map(hidden)])
  made.set(deferred, tools)
  return tools
}
