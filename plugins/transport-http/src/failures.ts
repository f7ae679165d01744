import type { WireFailure } from "@mcpstore/kernel/plugin"
import { SdkHttpError, SseError } from "@modelcontextprotocol/client"
import { HookFailed } from "./credentials.js"
import { NotConnected } from "./dispatcher.js"
import { RequestTooLarge } from "./fetch.js"

export interface Circumstances {
  readonly hasSession: boolean
  readonly hasCredentials: boolean
}

const causesOf = (error: unknown, depth: number = 0): Array<Error> => {
  if (!(error instanceof Error) || depth > 4) return []
  const data = "data" in error && typeof error.data === "object" && error.data !== null ? error.data : {}
  return [error, ...causesOf(error.cause ?? ("cause" in data ? data.cause : undefined), depth + 1)]
}

/** The HTTP status behind an error of the SDK's transports. */
export const statusOf = (error: unknown): number | undefined => {
  for (const cause of causesOf(error)) {
    if (cause instanceof SdkHttpError) return cause.status
    if (cause instanceof SseError) return cause.code
    const posted = /^Error POSTing to endpoint \(HTTP (\d+)\)/.exec(cause.message)
    if (posted) return Number(posted[1])
  }
  return undefined
}

/** These say that the request was turned away. Any other error status may follow work that was done. */
const isRefusal = (status: number): boolean => status < 500 || status === 503

/** What an error says about whether the server acted on the request. */
export const explain = (error: unknown, { hasSession, hasCredentials }: Circumstances): WireFailure | undefined => {
  const causes = causesOf(error)
  const unsent = causes.find((cause) => cause instanceof NotConnected)
  if (unsent) return { kind: "notSent", message: unsent.message }
  const ours = causes.find((cause) => cause instanceof HookFailed || cause instanceof RequestTooLarge)
  if (ours) return { kind: "refused", message: ours.message }

  const status = statusOf(error)
  if (status === undefined) return undefined
  const body =
    causes
      .map((cause) => (cause instanceof SdkHttpError ? cause.data.text : undefined))
      .find((text) => typeof text === "string") ?? ""
  // A body may echo a secret, and the store can mask one only if it is whole, so a long body is left out and not cut.
  const message = `the server answered HTTP ${status}${body === "" || body.length > 500 ? "" : `: ${body.trim()}`}`
  if (status === 401 && !hasCredentials) return { kind: "loginRequired", message }
  // The protocol says 404, and many servers say 400.
  if (hasSession && (status === 404 || (status === 400 && /session|not initialized/i.test(body))))
    return { kind: "sessionExpired", message }
  return { kind: isRefusal(status) ? "refused" : "closed", message }
}
