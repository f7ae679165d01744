import {
  type FetchLike,
  isJSONRPCErrorResponse,
  type JSONRPCMessage,
  type JSONRPCRequest,
  PROTOCOL_VERSION_META_KEY,
  SdkHttpError,
  StreamableHTTPClientTransport,
  type TransportSendOptions,
} from "@modelcontextprotocol/client"
import type { Dispatcher } from "undici"
import type { Authorised, Sent } from "./credentials.js"
import { isEventStream } from "./fetch.js"
import { makeLean } from "./lean.js"

/** A header that ties the SDK's call of `fetch` to the `send` that caused it. It never leaves the process. */
const TICKET = "mcpstore-ticket"

interface Ticket {
  sent: Sent | undefined
  /** The answer may yet come on a stream, after `send` has resolved. */
  streamed: boolean
}

/** The modern era answers an unknown method with a 404, whose body the SDK does not read as the answer. */
const answerIn = (error: unknown, { id, params }: JSONRPCRequest): JSONRPCMessage | undefined => {
  const modern = params?._meta?.[PROTOCOL_VERSION_META_KEY] !== undefined
  if (!modern || !(error instanceof SdkHttpError) || error.status !== 404) return undefined
  try {
    const answer: unknown = JSON.parse(String(error.data.text))
    return isJSONRPCErrorResponse(answer) && answer.id === id ? answer : undefined
  } catch {
    return undefined
  }
}

/** The SDK's Streamable HTTP transport, with the short way for plain calls. */
export const streamableTransport = (authorised: Authorised, dispatcher: Dispatcher): StreamableHTTPClientTransport => {
  const tickets = new Map<string | null, Ticket>()

  const fetch: FetchLike = async (target, init = {}) => {
    const headers = new Headers(init.headers)
    const ticket = tickets.get(headers.get(TICKET)) ?? { sent: undefined, streamed: false }
    const { sent } = ticket
    ticket.sent = undefined
    headers.delete(TICKET)
    const response = await authorised.fetch(target, { ...init, headers }, sent)
    ticket.streamed = response.status === 202 || isEventStream(response.headers.get("content-type"))
    return response
  }
  const transport = new StreamableHTTPClientTransport(authorised.url, { fetch })
  const [send, close] = [transport.send.bind(transport), transport.close.bind(transport)]

  const sendBySdk = async (request: JSONRPCRequest, options: TransportSendOptions, sent?: Sent): Promise<void> => {
    const [key, ticket] = [String(request.id), { sent, streamed: false }]
    tickets.set(key, ticket)
    try {
      await send(request, { ...options, headers: { ...options.headers, [TICKET]: key } })
      // JSON that answered some other request would otherwise leave this one waiting for its timeout.
      if (!ticket.streamed) options.onRequestStreamEnd?.()
    } catch (error) {
      const answer = answerIn(error, request)
      if (!answer) throw error
      transport.onmessage?.(answer)
    } finally {
      tickets.delete(key)
    }
  }

  const lean = makeLean(transport, authorised, dispatcher, sendBySdk)
  transport.send = (message, options = {}) => {
    const established = transport.protocolVersion !== undefined
    if (!established || !("method" in message && "id" in message)) return send(message, options)
    return lean.send(message, options) ?? sendBySdk(message, options)
  }
  transport.close = () => (lean.close(), close())
  return transport
}
