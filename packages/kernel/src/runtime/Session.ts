import type * as Mcp from "@modelcontextprotocol/client"
import * as Effect from "effect/Effect"
import { messageOf } from "../model/errors.js"
import { entriesOf, isPlainObject, type PlainObject } from "../model/json.js"
import { product } from "../model/version.js"
import type { Channel, Failure } from "./Channel.js"
import type { Handshake } from "./handshake.js"
import { answer, type Caller, capabilitiesFor } from "./inputs.js"
import { paramHeaders } from "./paramHeaders.js"

/** Requests in the era that the handshake agreed on. */
export interface Session extends Handshake {
  /** Whether `x-mcp-header` applies. */
  readonly routesByHeader: boolean
  /** `tool` is the definition of the tool being called. */
  readonly request: (
    method: string,
    params: PlainObject,
    caller?: Caller,
    tool?: Mcp.Tool,
  ) => Effect.Effect<PlainObject, Failure>
}

const META = "io.modelcontextprotocol/"
const MAX_INPUT_ROUNDS = 10

const legacyRequests =
  (channel: Channel): Session["request"] =>
  (method, params, caller) =>
    channel.request(method, caller?.meta ? { ...params, _meta: caller.meta } : params, caller)

const answers = (requests: unknown, caller: Caller): Effect.Effect<PlainObject, Failure> =>
  Effect.tryPromise({
    try: async (signal) =>
      Object.fromEntries(
        await Promise.all(entriesOf(requests).map(async ([key, each]) => [key, await answer(each, caller, signal)])),
      ),
    catch: (error): Failure => ({ kind: "malformed", message: messageOf(error) }),
  })

const modernRequests =
  (channel: Channel, { protocolVersion }: Handshake, overHttp: boolean): Session["request"] =>
  (method, params, caller, tool) => {
    const _meta = {
      ...caller?.meta,
      [`${META}protocolVersion`]: protocolVersion,
      [`${META}clientInfo`]: product,
      [`${META}clientCapabilities`]: capabilitiesFor(caller ?? {}, false),
      ...(caller?.onLog && { [`${META}logLevel`]: "debug" }),
    }
    const headers = overHttp && tool ? paramHeaders(tool, params.arguments) : undefined
    const exchange = { headers, onProgress: caller?.onProgress, abortable: overHttp }

    // A round that needs input has had no effect yet, so asking again with the answers repeats nothing.
    const round = (count: number, input?: PlainObject): Effect.Effect<PlainObject, Failure> =>
      Effect.flatMap(channel.request(method, { ...params, ...input, _meta }, exchange), ({ resultType, ...result }) => {
        if (resultType !== "input_required") return Effect.succeed(result)
        if (!caller || count === MAX_INPUT_ROUNDS)
          return Effect.fail({ kind: "malformed", message: "it keeps asking for input" })
        const { inputRequests, requestState } = result
        return Effect.flatMap(answers(inputRequests, caller), (inputResponses) =>
          round(count + 1, { requestState, ...(isPlainObject(inputRequests) && { inputResponses }) }),
        )
      })
    return round(0)
  }

export const makeSession = (channel: Channel, handshake: Handshake): Session => {
  const routesByHeader = handshake.modern && channel.facade.hasPerRequestStream === true
  const request = handshake.modern ? modernRequests(channel, handshake, routesByHeader) : legacyRequests(channel)
  return { ...handshake, routesByHeader, request }
}
