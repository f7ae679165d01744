import type { ServerResponse } from "node:http"
import type { JSONRPCMessage, RequestId, Transport } from "@modelcontextprotocol/server"
import { own, valueAt } from "@mcpstore/kernel"
import { RpcRefusal, sendJson } from "./Exchange.js"

/**
 * The transport of one legacy session. Unlike the SDK's, it answers with plain JSON unless something comes before the
 * answer, ends the response of a cancelled request, and keeps announcements for a client whose stream is not open.
 */
export interface SessionWire extends Transport {
  /** Takes the messages of a POST. */
  readonly post: (messages: ReadonlyArray<JSONRPCMessage>, response: ServerResponse) => void
  /** Takes a GET, which becomes the stream for announcements. */
  readonly listen: (response: ServerResponse) => void
  /** Writes a comment to each response that has been open since the last time, which also finds dead connections. */
  readonly keepAlive: () => void
  /** The client has a request or a stream open. */
  readonly busy: () => boolean
}

interface Reply {
  readonly response: ServerResponse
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

const writeEvent = (response: ServerResponse, message: JSONRPCMessage): void => {
  beginStream(response)
  response.write(`event: message\ndata: ${JSON.stringify(message)}\n\n`)
}

export const makeSessionWire = (sessionId: string): SessionWire => {
  const replies = new Map<RequestId, Reply>()
  /** Each open response, and whether it was open at the last keep-alive. */
  const open = new Map<ServerResponse, boolean>()
  /** By their text, since saying twice that something changed adds nothing. */
  const unheard = new Map<string, JSONRPCMessage>()
  let announcements: ServerResponse | undefined
  let closed = false

  const adopt = (response: ServerResponse): void => {
    if (response.destroyed) return
    open.set(response.setHeader("mcp-session-id", sessionId), false)
    response.on("close", () => open.delete(response))
  }

  const finish = (response: ServerResponse): void => {
    if (!open.delete(response)) return
    beginStream(response)
    response.end()
  }

  /** Without an answer, the request was cancelled. */
  const settle = (id: RequestId, answer?: JSONRPCMessage): void => {
    const reply = replies.get(id)
    if (!reply) return
    const { response, owed } = reply
    replies.delete(id)
    owed.delete(id)
    if (!open.has(response)) return
    if (answer && !response.headersSent) {
      open.delete(response)
      return sendJson(response, 200, answer)
    }
    if (answer) writeEvent(response, answer)
    if (owed.size === 0) finish(response)
  }

  const send: Transport["send"] = async (message, options) => {
    if (!("method" in message)) return message.id === undefined ? undefined : settle(message.id, message)
    const about = options?.relatedRequestId
    const stream = about === undefined ? announcements : replies.get(about)?.response
    if (stream && open.has(stream)) return writeEvent(stream, message)
    if (about === undefined) return void unheard.set(JSON.stringify(message), message)
    // A question, or its withdrawal, still matters after the response that it belonged to has ended.
    const matters = "id" in message || message.method === "notifications/cancelled"
    if (matters && announcements && open.has(announcements)) return writeEvent(announcements, message)
    throw new Error("The client is no longer listening.")
  }

  const post: SessionWire["post"] = (messages, response) => {
    const ids = messages.flatMap((message) => ("method" in message && "id" in message ? [message.id] : []))
    const reply = { response, owed: new Set(ids) }
    if (reply.owed.size < ids.length || ids.some((id) => replies.has(id)))
      throw new RpcRefusal(400, "A request with that id is still running.", -32600)
    if (ids.length === 0) response.writeHead(202).end()
    else adopt(response)
    if (ids.length > 0 && messages.length > 1) beginStream(response)
    for (const id of ids) replies.set(id, reply)
    for (const message of messages) {
      wire.onmessage?.(message)
      const cancelled =
        own(message, "method") === "notifications/cancelled" && valueAt(message, ["params", "requestId"])
      if (typeof cancelled === "string" || typeof cancelled === "number") settle(cancelled)
    }
  }

  const listen: SessionWire["listen"] = (response) => {
    // A client that opens a second stream has lost the first, though we may not have noticed.
    if (announcements) finish(announcements)
    announcements = response
    adopt(response)
    beginStream(response)
    for (const message of unheard.values()) writeEvent(response, message)
    unheard.clear()
  }

  const keepAlive = (): void => {
    for (const [response, old] of open) {
      open.set(response, true)
      if (!old) continue
      beginStream(response)
      response.write(": keepalive\n\n")
    }
  }

  const close = async (): Promise<void> => {
    if (closed) return
    closed = true
    const error = { code: -32000, message: "The session has ended." }
    for (const { owed } of replies.values()) for (const id of owed) settle(id, { jsonrpc: "2.0", id, error })
    for (const response of open.keys()) finish(response)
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
