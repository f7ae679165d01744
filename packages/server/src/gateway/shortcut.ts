// Most calls are plain, and so are their results. The SDK's server would check and copy each several times, and in the
// modern era be built anew for each. So such a call begins here, and goes to the SDK only if it turns out not to be plain.
import type { RequestId, ServerContext } from "@modelcontextprotocol/server"
import { type Abortable, isList, isPlainObject, own, type PlainObject } from "@mcpstore/kernel"
import type { ToolCall } from "./callTool.js"
import type { ClientRequest } from "./ClientRequest.js"

export interface PlainCall extends ToolCall {
  readonly id: RequestId
  readonly meta: PlainObject | undefined
}

/** A call that is running, for the SDK's handler to answer with instead of making it again. */
export interface Begun {
  readonly join: (request: ServerContext) => Promise<PlainObject>
}

const hasOnly = (value: unknown, keys: ReadonlyArray<string>): value is PlainObject => {
  if (!isPlainObject(value)) return false
  for (const key in value) if (value[key] !== undefined && !keys.includes(key)) return false
  return true
}

const MESSAGE_KEYS = ["jsonrpc", "id", "method", "params"]
const PARAM_KEYS = ["name", "arguments", "_meta"]
const RESULT_KEYS = ["content", "isError", "structuredContent"]
const TEXT_KEYS = ["type", "text"]

/** A `tools/call` that the SDK would accept, with nothing in its `_meta` but these keys. */
export const plainCallIn = (message: unknown, metaKeys: ReadonlyArray<string>): PlainCall | undefined => {
  if (own(message, "method") !== "tools/call" || !hasOnly(message, MESSAGE_KEYS)) return undefined
  const { jsonrpc, id, params } = message
  const hasId = typeof id === "string" || (typeof id === "number" && Number.isSafeInteger(id))
  if (jsonrpc !== "2.0" || !hasId || !hasOnly(params, PARAM_KEYS)) return undefined
  const { name, arguments: args, _meta: meta } = params
  if (typeof name !== "string" || (args !== undefined && !isPlainObject(args))) return undefined
  return meta === undefined || hasOnly(meta, metaKeys) ? { id, name, arguments: args, asTask: false, meta } : undefined
}

const isText = (block: unknown): boolean =>
  hasOnly(block, TEXT_KEYS) && block.type === "text" && typeof block.text === "string"

/** The SDK would pass it on as it is, in either era. */
const isPlainResult = (result: PlainObject): boolean => {
  const { content, isError = false, structuredContent = {} } = result
  const fits = typeof isError === "boolean" && isPlainObject(structuredContent)
  return fits && hasOnly(result, RESULT_KEYS) && isList(content) && content.every(isText)
}

interface Ways {
  readonly signal: Abortable
  readonly run: (request: ClientRequest) => Promise<PlainObject>
  readonly answer: (result: PlainObject) => void
  /** Gives the message to the SDK after all. Its handler must `join` the call. */
  readonly handOver: (begun: Begun) => void
}

/** Resolves once the call has been answered, cancelled or handed over. */
export const takeShortcut = async ({ meta }: PlainCall, { signal, run, answer, handOver }: Ways): Promise<void> => {
  let joined: Promise<ServerContext["mcpReq"]> | undefined
  const viaSdk = (): Promise<ServerContext["mcpReq"]> =>
    (joined ??= new Promise((resolve) => {
      const join: Begun["join"] = async ({ mcpReq }) => {
        resolve(mcpReq)
        // What the server said before its result goes first.
        await joined
        return outcome
      }
      if (!signal.aborted) handOver({ join })
    }))
  const outcome: Promise<PlainObject> = run({
    mcpReq: {
      method: "tools/call",
      signal,
      envelope: meta,
      requestState: () => undefined,
      notify: async (notification) => (await viaSdk()).notify(notification),
      log: async (...said) => (await viaSdk()).log(...said),
      send: async (question, options) => (await viaSdk()).send(question, options),
    },
  })
  const result = await outcome.catch(() => undefined)
  if (joined || signal.aborted) return
  if (result && isPlainResult(result)) answer(result)
  else void viaSdk()
}
