import type * as Mcp from "@modelcontextprotocol/client"
import * as Effect from "effect/Effect"
import { messageOf } from "../model/errors.js"
import { entriesOf, exactJson, type PlainObject } from "../model/json.js"
import { product } from "../model/version.js"
import type { Channel, Failure } from "./Channel.js"
import type { Handshake } from "./handshake.js"
import { answer, type Caller, capabilitiesFor, withdrawQuestions } from "./inputs.js"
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
/** A server that asks nothing and only hands back its state is not ready yet. */
const NOT_READY_MS = 250

const unknownResult = (resultType: unknown): Failure => {
  const named = typeof resultType === "string" && /^[\w./-]{1,40}$/.test(resultType) ? ` "${resultType}"` : ""
  return { kind: "malformed", message: `its result has the unknown resultType${named}` }
}

const legacyRequests =
  (channel: Channel): Session["request"] =>
  (method, params, caller) => {
    const sending = channel.request(method, caller?.meta ? { ...params, _meta: caller.meta } : params, caller)
    if (!caller?.onElicitation && !caller?.onSampling) return sending
    return Effect.ensuring(
      sending,
      Effect.sync(() => withdrawQuestions(caller)),
    )
  }

/** Asks all of a round's questions at once. If one fails, the others are withdrawn. */
const answers = (requests: unknown, caller: Caller): Effect.Effect<PlainObject, Failure> => {
  const questions = entriesOf(requests)
  if (questions.length === 0) return Effect.as(Effect.sleep(NOT_READY_MS), {})
  const ask = ([key, request]: [string, unknown]) =>
    Effect.tryPromise({
      try: async (signal) => [key, await answer(request, caller, signal)] as const,
      catch: (error): Failure => ({ kind: "malformed", message: messageOf(error) }),
    })
  return Effect.map(Effect.forEach(questions, ask, { concurrency: "unbounded" }), (answered) => ({
    inputResponses: Object.fromEntries(answered),
  }))
}

const modernRequests =
  (channel: Channel, { protocolVersion }: Handshake, overHttp: boolean): Session["request"] =>
  (method, params, caller, tool) => {
    const _meta = {
      ...caller?.meta,
      [`${META}protocolVersion`]: protocolVersion,
      [`${META}clientInfo`]: product,
      [`${META}clientCapabilities`]: caller?.relay?.capabilities ?? capabilitiesFor(caller ?? {}, false),
      ...(caller?.onLog && { [`${META}logLevel`]: "debug" }),
    }
    const headers = overHttp && tool ? paramHeaders(tool, params.arguments) : undefined
    const exchange = { headers, onProgress: caller?.onProgress, abortable: overHttp }

    // A round that needs input has had no effect yet, so asking again with the answers repeats nothing.
    const round = (count: number, input?: PlainObject): Effect.Effect<PlainObject, Failure> =>
      Effect.flatMap(channel.request(method, { ...params, ...input, _meta }, exchange), (given) => {
        const { resultType, ...result } = given
        if ((resultType ?? "complete") === "complete") return Effect.succeed(exactJson.keepDigits(given, result))
        if (resultType !== "input_required") return Effect.fail(unknownResult(resultType))
        if (caller?.relay) return Effect.succeed({ ...result, resultType })
        if (!caller || count === MAX_INPUT_ROUNDS)
          return Effect.fail({ kind: "malformed", message: "it keeps asking for input" })
        const { inputRequests, requestState } = result
        return Effect.flatMap(answers(inputRequests, caller), (reply) => round(count + 1, { requestState, ...reply }))
      })
    return round(0, caller?.relay?.reply)
  }

export const makeSession = (channel: Channel, handshake: Handshake): Session => {
  const routesByHeader = handshake.modern && channel.facade.hasPerRequestStream === true
  const request = handshake.modern ? modernRequests(channel, handshake, routesByHeader) : legacyRequests(channel)
  return { ...handshake, routesByHeader, request }
}
