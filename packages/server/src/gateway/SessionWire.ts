import type { JSONRPCMessage, RequestId, Transport } from "@modelcontextprotocol/server"
import { own, valueAt } from "@mcpstore/kernel"
import { isExpendable, LAGGING_BYTES, textOf } from "./backlog.js"
import { ByRequestId } from "./ByRequestId.js"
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

/** A response that messages are written to. */
interface Reply {
  readonly exchange: Exchange
  /** How many requests it has yet to answer. */
  owed: number
  /** It was open at the last keep-alive. */
  old: boolean
}

const isOpen = (reply: Reply | undefined): reply is Reply =>
  reply !== undefined && !reply.exchange.response.writableEnded && !reply.exchange.response.destroyed

export const makeSessionWire = (sessionId: string): SessionWire => {
  const replies = new ByRequestId<Reply>()
  /** By their text, since saying twice that something changed adds nothing. */
  const unheard = new Map<string, JSONRPCMessage>()
  let unheardBytes = 0
  let announcements: Reply | undefined
  let closed = false

  const openReplies = (): Array<Reply> => [...new Set([...replies.values(), announcements])].filter(isOpen)

  const beginStream = ({ exchange: { response } }: Reply): void => {
    if (response.headersSent) return
    response.writeHead(200, {
      "mcp-session-id": sessionId,
      "content-type": "text/event-stream",
      "cache-control": "no-cache, no-transform",
      "x-accel-buffering": "no",
    })
    response.flushHeaders()
  }

  const writeEvent = (reply: Reply, message: JSONRPCMessage): void => {
    const { outlet } = reply.exchange
    if (outlet.lagging() && "method" in message && isExpendable(message.method)) return
    beginStream(reply)
    outlet.write(`event: message\ndata: ${textOf(message)}\n\n`)
  }

  const finish = (reply: Reply | undefined): void => {
    if (!isOpen(reply)) return
    beginStream(reply)
    reply.exchange.response.end()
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
    const reply = replies.take(id)
    if (!isOpen(reply)) return
    const { response, outlet } = reply.exchange
    if (answer && !response.headersSent) return outlet.json(200, textOf(answer), sessionId)
    if (answer) writeEvent(reply, answer)
    reply.owed--
    if (reply.owed === 0) finish(reply)
  }

  const send: Transport["send"] = async (message, options) => {
    if (!("method" in message)) return message.id === undefined ? undefined : settle(message.id, message)
    const about = options?.relatedRequestId
    const stream = about === undefined ? announcements : replies.get(about)
    if (isOpen(stream)) return writeEvent(stream, message)
    if (about === undefined) return keep(message)
    // A question, or its withdrawal, still matters after the response that it belonged to has ended.
    const matters = "id" in message || message.method === "notifications/cancelled"
    if (matters && isOpen(announcements)) return writeEvent(announcements, message)
    throw new Error("The client is no longer listening.")
  }

  const post: SessionWire["post"] = (messages, exchange) => {
    const { response } = exchange
    const ids = messages.flatMap((message) => ("method" in message && "id" in message ? [message.id] : []))
    const reply = { exchange, owed: ids.length, old: false }
    if (ids.some((id, at) => ids.indexOf(id) < at || replies.get(id)))
      throw new RpcRefusal(400, "A request with that id is still running.", -32600)
    if (ids.length === 0) response.writeHead(202).end()
    if (ids.length > 0 && messages.length > 1) beginStream(reply)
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
    finish(announcements)
    announcements = { exchange, owed: 0, old: false }
    beginStream(announcements)
    for (const message of unheard.values()) writeEvent(announcements, message)
    unheard.clear()
    unheardBytes = 0
  }

  const keepAlive = (): void => {
    for (const reply of openReplies()) {
      const { old, exchange } = reply
      reply.old = true
      if (!old || exchange.outlet.lagging()) continue
      beginStream(reply)
      exchange.outlet.write(": keepalive\n\n")
    }
  }

  const close = async (): Promise<void> => {
    if (closed) return
    closed = true
    const error = { code: -32000, message: "The session has ended." }
    for (const id of replies.ids()) settle(id, { jsonrpc: "2.0", id, error })
    finish(announcements)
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
    busy: () => openReplies().length > 0,
  }
  return wire
}
