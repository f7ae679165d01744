import { setTimeout } from "node:timers/promises"
import type { TransportContext, Wire } from "@mcpstore/plugin"
import { type FetchLike, isJSONRPCRequest, SSEClientTransport, SseError } from "@modelcontextprotocol/client"
import { answerIn, unaddressedIn } from "./answers.js"
import { type Authorised, authorise } from "./credentials.js"
import { explain, statusOf } from "./failures.js"
import { heeding } from "./heeding.js"
import { withExactIntegers } from "./integers.js"
import { makePause } from "./network/pause.js"
import { LoginNeeded } from "./oauth/errors.js"
import type { HttpOptions, Kind } from "./options.js"
import { streamableTransport } from "./streamable.js"

const GOODBYE_MS = 1000
/** A refresh token may be good for one use, so a close waits this long for its successor to be stored. */
const REFRESH_MS = 5000
/** How a server that speaks only the old SSE transport answers a POST to its address. */
const NOT_STREAMABLE: ReadonlySet<unknown> = new Set([400, 404, 405])

const within = async (ms: number, work: Promise<unknown>): Promise<void> => {
  await Promise.race([work.catch(() => undefined), setTimeout(ms, undefined, { ref: false })])
}

const sseWire = (authorised: Authorised): Wire => {
  const { url, canLogIn, settled } = authorised
  const exchange = heeding(authorised, makePause())
  let started = false
  // The SDK keeps only the text of an error from opening its stream, and `explain` needs the error itself.
  let cause: unknown
  const fetch: FetchLike = async (target, init) => {
    const response = await exchange(target, init).catch((error: unknown) => {
      cause = error
      throw error
    })
    if (init?.method !== "POST" || !response.ok) return response
    // Answers belong on the stream, so the SDK reads none here.
    const answer = unaddressedIn(await response.text(), init.body)
    if (answer) wire.onmessage?.(answer)
    return new Response(null, { status: 202 })
  }
  const transport = withExactIntegers(
    fetch,
    (exact) => new SSEClientTransport(url, { fetch: exact, redirectPolicy: "follow" }),
  )
  const wire: Wire = {
    negotiation: "legacy",
    start: async () => {
      await transport.start().catch((error: unknown) => Promise.reject(cause ?? error))
      started = true
    },
    send: (message) =>
      transport.send(message).catch((error: unknown) => {
        const answer = isJSONRPCRequest(message) ? answerIn(error, message, true) : undefined
        if (!answer) throw error
        wire.onmessage?.(answer)
      }),
    close: async () => (await transport.close(), within(REFRESH_MS, settled())),
    setProtocolVersion: (version) => transport.setProtocolVersion(version),
    explain: (error) => explain(error, { hasSession: started, canLogIn: canLogIn() }),
    ending: () => ({ reason: "its event stream ended" }),
  }
  transport.onmessage = (message) => wire.onmessage?.(message)
  transport.onclose = () => started && wire.onclose?.()
  // The SDK would reopen the stream, and that is a new session which nobody has initialised.
  transport.onerror = (error) => void (started && error instanceof SseError && transport.close())
  return wire
}

const streamableWire = (authorised: Authorised, { inferred }: TransportContext): Wire => {
  const { canLogIn, settled } = authorised
  const transport = streamableTransport(authorised, () => wire.onresumed?.())
  const close = transport.close.bind(transport)
  const wire: Wire = Object.assign(transport, {
    negotiation: "probe",
    explain: (error) => explain(error, { hasSession: transport.sessionId !== undefined, canLogIn: canLogIn() }),
    alternative: (error) => (inferred && NOT_STREAMABLE.has(statusOf(error)) ? sseWire(authorised) : undefined),
    close: async () => {
      await within(GOODBYE_MS, transport.terminateSession())
      await close()
      await within(REFRESH_MS, settled())
    },
  } satisfies Partial<Wire>)
  return wire
}

export const openWire = (kind: Kind, options: HttpOptions, context: TransportContext): Wire => {
  const authorised = authorise(options, context)
  return kind === "sse" ? sseWire(authorised) : streamableWire(authorised, context)
}

export const openFetch = (options: HttpOptions, context: TransportContext) => {
  const { fetch, canLogIn } = authorise(options, context)
  return {
    fetch: async (target: string | URL, init?: RequestInit): Promise<Response> => {
      const response = await fetch(target, init)
      if (response.status !== 401 || !canLogIn()) return response
      await response.body?.cancel()
      throw new LoginNeeded("the server answered HTTP 401")
    },
    explain: (error: unknown) => explain(error, { hasSession: false, canLogIn: canLogIn() }),
  }
}
