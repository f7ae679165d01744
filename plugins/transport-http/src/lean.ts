import type { IncomingHttpHeaders } from "node:http"
import { Readable } from "node:stream"
import { exactJson } from "@mcpstore/plugin"
import {
  type JSONRPCMessage,
  type JSONRPCRequest,
  PROTOCOL_VERSION_META_KEY,
  type StreamableHTTPClientTransport,
  type TransportSendOptions,
} from "@modelcontextprotocol/client"
import type { Authorised, Sent } from "./credentials.js"
import type { HeaderRecord } from "./endpoint.js"
import { checkSize, isEventStream, responseOf } from "./network/bodies.js"
import type { Pause } from "./network/pause.js"
import type { Dispatcher } from "./network/undici.js"

// The SDK's transport spends most of a call on web streams. So calls and lists are sent here, and an answer that is
// just one result is read here. Any other answer goes to the SDK from its first byte, as if the SDK had sent it.

/** The methods sent here, with the parameter that the modern era repeats in `Mcp-Name`, if there is one. */
const NAMED_BY: ReadonlyMap<string, string | undefined> = new Map([
  ["tools/call", "name"],
  ["prompts/get", "name"],
  ["resources/read", "uri"],
  ["tools/list", undefined],
  ["prompts/list", undefined],
  ["resources/list", undefined],
  ["resources/templates/list", undefined],
])
const NEEDS_NO_ENCODING = /^(?!=\?)[!-~]+$/
/** How much of an answer is read here before it is left to the SDK and the message limit. */
const MAX_BYTES = 256 * 1024
const MAX_CHUNKS = 16
/** Comments, ids and blank lines: what a stream may hold that is no message. */
const NO_MESSAGE = /^(?::.*|id: .*|retry: \d+|data: ?|event: message|)\r?$/

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value)

const resultIn = (text: string, id: JSONRPCRequest["id"]): JSONRPCMessage | undefined => {
  try {
    const { jsonrpc, id: answered, result, ...rest }: Record<string, unknown> = exactJson.parse(text)
    const plain = jsonrpc === "2.0" && answered === id && Object.keys(rest).length === 0
    return plain && isObject(result) && isObject(result._meta ?? {}) ? { jsonrpc, id, result } : undefined
  } catch {
    return undefined
  }
}

/** The result, if that is all that the events so far hold; `more` if they hold no whole message yet. */
const resultInEvents = (text: string, id: JSONRPCRequest["id"]): JSONRPCMessage | "more" | undefined => {
  if (text.includes("\r") && /\r[^\n]|\r\r/.test(text)) return undefined
  const lines = text.split("\n")
  const unfinished = lines.pop()
  const [line, other] = lines.filter((each) => !NO_MESSAGE.test(each))
  if (line === undefined) return "more"
  if (other !== undefined || !line.startsWith("data:")) return undefined
  const ended = lines.slice(lines.indexOf(line)).some((each) => each === "" || each === "\r")
  if (!ended) return "more"
  return unfinished === "" ? resultIn(line.slice("data:".length), id) : undefined
}

interface Reading {
  readonly id: JSONRPCRequest["id"]
  readonly body: string
  readonly onStart: (controller: Dispatcher.DispatchController) => void
  readonly onHeaders: (headers: IncomingHttpHeaders) => void
  readonly onResult: (message: JSONRPCMessage) => void
  readonly onUnusual: (response: () => Response) => void
  readonly onOver: () => void
}

const readAnswer = (reading: Reading): Dispatcher.DispatchHandler => {
  const { id, body: sent, onStart, onHeaders, onResult, onUnusual, onOver } = reading
  let head: { readonly status: number; readonly headers: IncomingHttpHeaders; readonly events: boolean } | undefined
  let [held, size, answered]: [Array<Buffer>, number, boolean] = [[], 0, false]
  let rest: Readable | undefined

  const handOver = (
    controller: Dispatcher.DispatchController,
    { status, headers }: NonNullable<typeof head>,
  ): Readable => {
    const stream = new Readable({
      read: () => controller.resume(),
      destroy: (error, done) => {
        controller.abort(error ?? new Error("the answer was not wanted"))
        done(error)
      },
    }).on("error", () => undefined)
    async function* body(): AsyncGenerator<Buffer> {
      yield* held
      yield* stream
    }
    rest = stream
    onUnusual(() => responseOf({ status, headers, body: body(), cancel: () => stream.destroy() }, sent))
    return stream
  }

  const deliver = (message: JSONRPCMessage): void => {
    ;[held, size, answered] = [[], 0, true]
    onResult(message)
  }

  return {
    onRequestStart: onStart,
    onResponseStart: (controller, status, headers) => {
      if (status < 200) return
      onHeaders(headers)
      head = { status, headers, events: isEventStream(headers["content-type"]) }
      const isJson = /^application\/json(;|$)/.test(String(headers["content-type"]))
      if (status !== 200 || !(head.events || isJson) || "content-encoding" in headers) handOver(controller, head)
    },
    onResponseData: (controller, chunk) => {
      if (rest?.push(chunk) === false) controller.pause()
      if (rest || !head) return
      held.push(chunk)
      size += chunk.length
      if (size > MAX_BYTES || held.length > MAX_CHUNKS) return void handOver(controller, head)
      const found = head.events ? resultInEvents(Buffer.concat(held).toString(), id) : "more"
      if (found === undefined) handOver(controller, head)
      else if (found !== "more") deliver(found)
    },
    onResponseEnd: (controller) => {
      const found = rest || head?.events ? undefined : resultIn(Buffer.concat(held).toString(), id)
      if (found) deliver(found)
      else if (rest) rest.push(null)
      else if (head && !answered) handOver(controller, head).push(null)
      onOver()
    },
    onResponseError: (controller, error) => {
      if (rest) rest.destroy(error)
      else if (head && !answered) handOver(controller, head).destroy(error)
      else if (!answered) {
        onUnusual(() => {
          throw error
        })
      }
      onOver()
    },
  }
}

export interface Lean {
  /** Sends the request, or gives nothing if it is one for the SDK. */
  readonly send: (request: JSONRPCRequest, options: TransportSendOptions) => Promise<void> | undefined
  readonly close: () => void
}

/** `carryOn` has the SDK read the answer to a request that was sent here. */
export const makeLean = (
  transport: StreamableHTTPClientTransport,
  authorised: Authorised,
  pause: Pause,
  carryOn: (request: JSONRPCRequest, options: TransportSendOptions, sent: Sent) => Promise<void>,
): Lean => {
  const { url, link } = authorised
  const { origin, pathname, search } = url
  const open = new Set<() => void>()
  let closed = false

  const headersFor = ({ method, params }: JSONRPCRequest): HeaderRecord | undefined => {
    const { sessionId, protocolVersion } = transport
    if (closed || protocolVersion === undefined || !NAMED_BY.has(method)) return undefined
    const modern = params?._meta?.[PROTOCOL_VERSION_META_KEY]
    const common = {
      "content-type": "application/json",
      accept: "application/json, text/event-stream",
      "mcp-protocol-version": typeof modern === "string" ? modern : protocolVersion,
      ...(sessionId !== undefined && { "mcp-session-id": sessionId }),
    }
    if (typeof modern !== "string") return common
    const parameter = NAMED_BY.get(method)
    if (parameter === undefined) return { "mcp-method": method, ...common }
    const name = params?.[parameter]
    const isPlain = typeof name === "string" && NEEDS_NO_ENCODING.test(name)
    return isPlain ? { "mcp-method": method, "mcp-name": name, ...common } : undefined
  }

  const call = async (request: JSONRPCRequest, own: HeaderRecord, options: TransportSendOptions): Promise<void> => {
    const { requestSignal: signal, headers: extra = {} } = options
    const body = exactJson.stringify(request)
    checkSize(body)
    const proof = await authorised.prove()
    const given = Object.fromEntries(Object.entries(extra).map(([name, value]) => [name.toLowerCase(), value]))
    const headers = await link.headersFor(url, authorised.headers, given, own, proof.headers)
    const dispatcher = link.dispatcherFor(url)
    pause.requireOver()

    return new Promise((resolve) => {
      let controller: Dispatcher.DispatchController | undefined
      const abortIfUnwanted = (): void => {
        if (closed || signal?.aborted) controller?.abort(new Error("the request was cancelled"))
      }
      open.add(abortIfUnwanted)
      signal?.addEventListener("abort", abortIfUnwanted)
      const handler = readAnswer({
        id: request.id,
        body,
        onStart: (started) => {
          controller = started
          abortIfUnwanted()
        },
        onHeaders: (received) => link.heard(url, received),
        onResult: (message) => {
          transport.onmessage?.(message)
          resolve()
        },
        // The text is parsed again because the caller may have changed its arguments since.
        onUnusual: (response) => resolve(carryOn(exactJson.parse(body), options, { proof, response })),
        onOver: () => {
          open.delete(abortIfUnwanted)
          signal?.removeEventListener("abort", abortIfUnwanted)
        },
      })
      dispatcher.dispatch({ origin, path: pathname + search, method: "POST", headers, body }, handler)
    })
  }

  return {
    send: (request, options) => {
      const headers = headersFor(request)
      return headers && call(request, headers, options)
    },
    close: () => {
      closed = true
      for (const abort of open) abort()
    },
  }
}
