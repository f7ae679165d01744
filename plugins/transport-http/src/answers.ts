// Answers that the SDK does not read as the answer to their request, though they can be nothing else.
import { exactJson } from "@mcpstore/plugin"
import {
  type JSONRPCErrorResponse,
  type JSONRPCRequest,
  PROTOCOL_VERSION_META_KEY,
  type RequestId,
} from "@modelcontextprotocol/client"
import * as Schema from "effect/Schema"
import { bodyOf, explain, statusOf } from "./failures.js"
import { isEventStream, withChangedBody } from "./network/bodies.js"

/** No error is this long, and a long result is not worth a second parse. */
const MAX_ERROR_BYTES = 64 * 1024
/** What a gateway says when the server behind it is gone, in whatever words. */
const GATEWAY: ReadonlySet<unknown> = new Set([502, 503, 504])
const PROBES: ReadonlySet<string> = new Set(["ping", "server/discover"])

const ErrorAnswer = Schema.Struct({
  id: Schema.optionalKey(Schema.Unknown),
  error: Schema.Struct({ code: Schema.Int, message: Schema.String, data: Schema.optionalKey(Schema.Unknown) }),
})
const isErrorAnswer = Schema.is(ErrorAnswer)

const errorIn = (text: string): typeof ErrorAnswer.Type | undefined => {
  try {
    const value = exactJson.parse(text)
    return isErrorAnswer(value) ? value : undefined
  } catch {
    return undefined
  }
}

const idOf = (sent: unknown): RequestId | undefined => {
  const { id, method }: Partial<JSONRPCRequest> = typeof sent === "string" ? JSON.parse(sent) : {}
  return method === undefined ? undefined : id
}

/** If `text` is an error that names no request, that error as the answer to the request whose body was `sent`. */
export const unaddressedIn = (text: string, sent: unknown): JSONRPCErrorResponse | undefined => {
  const found = text.includes('"error"') ? errorIn(text) : undefined
  const id = found && (found.id ?? null) === null ? idOf(sent) : undefined
  return found && id !== undefined ? { jsonrpc: "2.0", id, error: found.error } : undefined
}

const DATA_LINES = /(?:^data:.*\r?\n)+/gm

/** A successful response to a POST, in which an error with `"id": null` has the id of the request. */
export const withOwnId = (response: Response, sent: unknown): Response => {
  if (response.status !== 200 || typeof sent !== "string") return response
  const events = isEventStream(response.headers.get("content-type"))
  const mend = (text: string): string => {
    const answer = unaddressedIn(events ? text.replace(/^data:/gm, "") : text, sent)
    if (!answer) return text
    return events ? `data: ${exactJson.stringify(answer)}\n` : exactJson.stringify(answer)
  }
  // A chunk is a whole body, or whole lines of a stream.
  return withChangedBody(response, async function* (chunks) {
    for await (const chunk of chunks) {
      const text = chunk.length <= MAX_ERROR_BYTES ? new TextDecoder().decode(chunk) : ""
      yield text.includes('"error"') ? Buffer.from(events ? text.replace(DATA_LINES, mend) : mend(text)) : chunk
    }
  })
}

/** The answer to `request` in the body of an HTTP error, unless the status itself says more. */
export const answerIn = (
  error: unknown,
  { id, method, params }: JSONRPCRequest,
  hasSession: boolean,
): JSONRPCErrorResponse | undefined => {
  const [status, found] = [statusOf(error), errorIn(bodyOf(error))]
  if (!found) return undefined
  const answer = { jsonrpc: "2.0", id, error: found.error } as const
  // The modern era answers an unknown method with a 404.
  if (found.id === id)
    return status === 404 && params?._meta?.[PROTOCOL_VERSION_META_KEY] !== undefined ? answer : undefined
  // Any answer to a probe counts as a sign of life, and a server that turns every request away shows none.
  if ((found.id ?? null) !== null || PROBES.has(method) || GATEWAY.has(status)) return undefined
  const { kind, unauthorized } = explain(error, { hasSession, canLogIn: false }) ?? {}
  return kind === "sessionExpired" || unauthorized === true ? undefined : answer
}
