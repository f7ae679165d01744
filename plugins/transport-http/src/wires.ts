import { setTimeout } from "node:timers/promises"
import type { TransportContext, Wire } from "@mcpstore/kernel/plugin"
import { SSEClientTransport, SseError, StreamableHTTPClientTransport } from "@modelcontextprotocol/client"
import { type Authorised, authorise } from "./credentials.js"
import { explain, statusOf } from "./failures.js"
import { makeFetch } from "./fetch.js"
import type { HttpOptions } from "./options.js"

const GOODBYE_MS = 1000
/** How a server that speaks only the old SSE transport answers a POST to its address. */
const NOT_STREAMABLE: ReadonlySet<unknown> = new Set([400, 404, 405])

const sseWire = ({ url, fetch, hasCredentials }: Authorised): Wire => {
  const transport = new SSEClientTransport(url, { fetch })
  let started = false
  const wire: Wire = {
    negotiation: "legacy",
    start: async () => void (await transport.start(), (started = true)),
    send: (message) => transport.send(message),
    close: () => transport.close(),
    setProtocolVersion: (version) => transport.setProtocolVersion(version),
    explain: (error) => explain(error, { hasSession: started, hasCredentials: hasCredentials() }),
    ending: () => ({ reason: "its event stream ended" }),
  }
  transport.onmessage = (message) => wire.onmessage?.(message)
  transport.onclose = () => started && wire.onclose?.()
  // The SDK would reopen the stream, and that is a new session which nobody has initialised.
  transport.onerror = (error) => void (started && error instanceof SseError && transport.close())
  return wire
}

const streamableWire = (authorised: Authorised, inferred: boolean): Wire => {
  const { url, fetch, hasCredentials } = authorised
  const transport = new StreamableHTTPClientTransport(url, { fetch })
  const close = transport.close.bind(transport)
  return Object.assign(transport, {
    negotiation: "probe",
    explain: (error) =>
      explain(error, { hasSession: transport.sessionId !== undefined, hasCredentials: hasCredentials() }),
    alternative: (error) => (inferred && NOT_STREAMABLE.has(statusOf(error)) ? sseWire(authorised) : undefined),
    close: async () => {
      await Promise.race([
        transport.terminateSession().catch(() => undefined),
        setTimeout(GOODBYE_MS, undefined, { ref: false }),
      ])
      await close()
    },
  } satisfies Partial<Wire>)
}

export const openWire = (kind: "http" | "sse", options: HttpOptions, context: TransportContext): Wire => {
  const authorised = authorise(options, context, makeFetch(context.privateNetwork))
  return kind === "sse" ? sseWire(authorised) : streamableWire(authorised, context.inferred)
}
