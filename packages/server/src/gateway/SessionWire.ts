import type { ServerResponse } from "node:http"
import type { JSONRPCMessage, RequestId, Transport } from "@modelcontextprotocol/server"
import { own, valueAt } from "@mcpstore/kernel"
import { isExpendable, LAGGING_BYTES, textOf } from "./backlog.js"
import { type Exchange, RpcRefusal } from "./Exchange.js"

/**
 * The transport of one legacy session. Unlike the SDK's, it answers with plain JSON unless something comes before the
 * answer, ends the response of a cancelled request, and keeps announcements for a client whose stream is not open.
 */
export interface SessionWire extends Transport {
  /** Takes the messages of a POST. */
  readonly post: (messages: ReadonlyArray<JSONRPCMessage>, exchange: Exchange) => void
  /** Takes a GET, which becomes the stream for announcements. */
  readonly listen: (exchange: Exchange) => void
  /** Writes a comment to each response that has been open since the last time, which also finds dead connections. */
  readonly keepAlive: () => void
  /** The client has a request or a stream open. */
  readonly busy: () => boolean
}

interface Reply {
  readonly exchange: Exchange
  /** The requests that it has yet to answer. */
  readonly owed: Set<RequestId>
}

const beginStream = (response: ServerResponse): void => {
  if (response.headersSent) return
  response.writeHead(200, {
    "content-type": "text/event-stream",
    "cache-control": "no-cache, no-transform",
    "x-accel-buffering": "no",
  })
  response.flushHeaders()
}

const writeEvent = ({ response, outlet }: Exchange, message: JSONRPCMessage): void => {
  if (outlet.lagging() && "method" in message && isExpendable(message.method)) return
  beginStream(response)
  outlet.write(`event: message\ndata: ${textOf(message)}\n\n`)
}

export const makeSessionWire = (sessionId: string): SessionWire => {
  const replies = new Map<RequestId, Reply>()
  /** Each open response, and whether it was open at the last keep-alive. */
  const open = new Map<Exchange, boolean>()
  /** By their text, since saying twice that something changed adds nothing. */
  const unheard = new Map<string, JSONRPCMessage>()
  let unheardBytes = 0
  let announcements: Exchange | undefined
  let closed = false

  const adopt = (exchange: Exchange): void => {
    const { response } = exchange
    if (response.destroyed) return
    open.set(exchange, false)
    response.setHeader("mcp-session-id", sessionId).on("close", () => open.delete(exchange))
  }

  const finish = (exchange: Exchange): void => {
    if (!open.delete(exchange)) return
    beginStream(exchange.response)
    exchange.response.end()
  }

  /** There are only three lists, so word of their changes always has room. */
  const keep = (message: JSONRPCMessage & { readonly method: string }): void => {
    const text = textOf(message)
    if (unheard.has(text) || (unheardBytes > LAGGING_BYTES && !message.method.endsWith("/list_changed"))) return
    unheard.set(text, message)
    unheardBytes += Buffer.byteLength(text)
  }

  /** Without an answer, the request was cancelled. */
  const settle = (id: RequestId, answer?: JSONRPCMessage): void => {
    const reply = replies.get(id)
    if (!reply) return
    const { exchange, owed } = reply
    replies.delete(id)
    owed.delete(id)
    if (!open.has(exchange)) return
    if (answer && !exchange.response.headersSent) {
      open.delete(exchange)
      return exchange.outlet.json(200, textOf(answer))
    }
    if (answer) writeEvent(exchange, answer)
    if (owed.size === 0) finish(exchange)
  }

  const send: Transport["send"] = async (message, options) => {
    if (!("method" in message)) return message.id === undefined ? undefined : settle(message.id, message)
    const about = options?.relatedRequestId
    const stream = about === undefined ? announcements : replies.get(about)?.exchange
    if (stream && open.has(stream)) return writeEvent(stream, message)
    if (about === undefined) return keep(message)
    // A question, or its withdrawal, still matters after the response that it belonged to has ended.
    const matters = "id" in message || message.method === "notifications/cancelled"
    if (matters && announcements && open.has(announcements)) return writeEvent(announcements, message)
    throw new Error("The client is no longer listening.")
  }

  const post: SessionWire["post"] = (messages, exchange) => {
    const { response } = exchange
    const ids = messages.flatMap((message) => ("method" in message && "id" in message ? [message.id] : []))
    const reply = { exchange, owed: new Set(ids) }
    if (reply.owed.size < ids.length || ids.some((id) => replies.has(id)))
      throw new RpcRefusal(400, "A request with that id is still running.", -32600)
    if (ids.length === 0) response.writeHead(202).end()
    else adopt(exchange)
    if (ids.length > 0 && messages.length > 1) beginStream(response)
    for (const id of ids) replies.set(id, reply)
    for (const message of messages) {
      wire.onmessage?.(message)
      const cancelled =
        own(message, "method") === "notifications/cancelled" && valueAt(message, ["params", "requestId"])
      if (typeof cancelled === "string" || typeof cancelled === "number") settle(cancelled)
    }
  }

  const listen: SessionWire["listen"] = (exchange) => {
    // A client that opens a second stream has lost the first, though we may not have noticed.
    if (announcements) finish(announcements)
    announcements = exchange
    adopt(exchange)
    beginStream(exchange.response)
    for (const message of unheard.values()) writeEvent(exchange, message)
    unheard.clear()
    unheardBytes = 0
  }

  const keepAlive = (): void => {
    for (const [exchange, old] of open) {
      open.set(exchange, true)
      if (!old || exchange.outlet.lagging()) continue
      beginStream(exchange.response)
      exchange.outlet.write(": keepalive\n\n")
    }
  }

  const close = async (): Promise<void> => {
    if (closed) return
    closed = true
    const error = { code: -32000, message: "The session has ended." }
    for (const { owed } of replies.values()) for (const id of owed) settle(id, { jsonrpc: "2.0", id, error })
    for (const exchange of open.keys()) finish(exchange)
    wire.onclose?.()
  }

  const wire: SessionWire = {
    sessionId,
    start: async () => undefined,
    send,
    close,
    post,
    listen,
    keepAlive,
    busy: () => open.size > 0,
  }
  return wire
}
