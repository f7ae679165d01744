import {
  type FetchLike,
  type JSONRPCRequest,
  StreamableHTTPClientTransport,
  type TransportSendOptions,
} from "@modelcontextprotocol/client"
import { answerIn, withOwnId } from "./answers.js"
import type { Authorised, Sent } from "./credentials.js"
import { heeding } from "./heeding.js"
import { withExactIntegers } from "./integers.js"
import { makeLean } from "./lean.js"
import { followStream } from "./lastingStream.js"
import { isEventStream } from "./network/bodies.js"
import { makePause } from "./network/pause.js"

/** A header that ties the SDK's call of `fetch` to the `send` that caused it. It never leaves the process. */
const TICKET = "mcpstore-ticket"

interface Ticket {
  sent: Sent | undefined
  /** The answer may yet come on a stream, after `send` has resolved. */
  streamed: boolean
}

/** The SDK's Streamable HTTP transport, with the short way for plain calls and lists. */
export const streamableTransport = (authorised: Authorised, onResumed: () => void): StreamableHTTPClientTransport => {
  const pause = makePause()
  const exchange = heeding(authorised, pause)
  const tickets = new Map<string | null, Ticket>()

  const fetch: FetchLike = async (target, init = {}) => {
    const headers = new Headers(init.headers)
    // A GET that resumes a request's own stream always names an event.
    if (init.method === "GET" && !headers.has("last-event-id")) {
      const following = followStream({
        open: async (lastEventId) => {
          await pause.untilOver(init.signal)
          const resuming = { ...Object.fromEntries(headers), ...(lastEventId && { "last-event-id": lastEventId }) }
          return authorised.fetch(target, { ...init, headers: resuming })
        },
        signal: init.signal ?? undefined,
        onMessage: (message) => transport.onmessage?.(message),
        onTrouble: (error) => transport.onerror?.(error),
        onResumed,
      })
      following.catch(() => undefined)
      return new Response(null, { status: 405 })
    }
    const ticket = tickets.get(headers.get(TICKET)) ?? { sent: undefined, streamed: false }
    const { sent } = ticket
    ticket.sent = undefined
    headers.delete(TICKET)
    const response = await exchange(target, { ...init, headers }, sent)
    ticket.streamed = response.status === 202 || isEventStream(response.headers.get("content-type"))
    return withOwnId(response, init.body)
  }
  const transport = withExactIntegers(
    fetch,
    (exact) => new StreamableHTTPClientTransport(authorised.url, { fetch: exact, redirectPolicy: "follow" }),
  )
  const [send, close] = [transport.send.bind(transport), transport.close.bind(transport)]

  const sendBySdk = async (request: JSONRPCRequest, options: TransportSendOptions, sent?: Sent): Promise<void> => {
    const [key, ticket] = [String(request.id), { sent, streamed: false }]
    tickets.set(key, ticket)
    try {
      await send(request, { ...options, headers: { ...options.headers, [TICKET]: key } })
      // JSON that answered some other request would otherwise leave this one waiting for its timeout.
      if (!ticket.streamed) options.onRequestStreamEnd?.()
    } catch (error) {
      const answer = answerIn(error, request, transport.sessionId !== undefined)
      if (!answer) throw error
      transport.onmessage?.(answer)
    } finally {
      tickets.delete(key)
    }
  }

  const lean = makeLean(transport, authorised, pause, sendBySdk)
  transport.send = (message, options = {}) => {
    const established = transport.protocolVersion !== undefined
    if (!established || !("method" in message && "id" in message)) return send(message, options)
    return lean.send(message, options) ?? sendBySdk(message, options)
  }
  transport.close = () => {
    lean.close()
    return close()
  }
  return transport
}
