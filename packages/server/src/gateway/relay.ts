import * as Mcp from "@modelcontextprotocol/server"
import {
  APPS_EXTENSION,
  type CallError,
  entriesOf,
  exactJson,
  isPlainObject,
  own,
  type PlainObject,
  type RelayOptions,
  toPromise,
  valueAt,
} from "@mcpstore/kernel"
import * as Effect from "effect/Effect"
import type { Backend } from "./Backend.js"
import { invalidParams, withUrlsSpelledOut } from "./errors.js"
import type { ClientRequest, Question } from "./ClientRequest.js"
import type { Ask, Attendant } from "./heldCalls.js"
import { withoutNulls } from "./wellFormed.js"

/** One client of the gateway. A modern client over HTTP has no identity, so there each request is one. */
export interface Client {
  readonly agent: string | undefined
  readonly user: string | undefined
  readonly modern: boolean
  /** What a legacy client declared when it connected. */
  readonly declared: () => Mcp.ClientCapabilities | undefined
}

const stateOf = ({ mcpReq }: ClientRequest): string | undefined => {
  const state = mcpReq.requestState()
  return typeof state === "string" ? state : undefined
}

/** Marks a `requestState` as a modern server's own. */
const SERVER_STATE = "server:"
const RESERVED = "io.modelcontextprotocol/"
/** The call's timeout applies, so the SDK's must never be the first. */
export const NO_TIMEOUT_MS = 2 ** 31 - 1

export const declaredBy = (client: Client, { mcpReq }: ClientRequest): unknown =>
  client.modern ? own(mcpReq.envelope, Mcp.CLIENT_CAPABILITIES_META_KEY) : client.declared()

export const showsApps = (client: Client, request: ClientRequest): boolean =>
  valueAt(declaredBy(client, request), ["extensions", APPS_EXTENSION]) !== undefined

/** Only these can be passed on. A server must not be told of extensions that the gateway does not speak. */
const capabilitiesOf = (declared: unknown): Mcp.ClientCapabilities => {
  const apps = valueAt(declared, ["extensions", APPS_EXTENSION])
  const kept = entriesOf(declared).filter(([name]) => name === "elicitation" || name === "sampling" || name === "roots")
  return Object.fromEntries(apps === undefined ? kept : [...kept, ["extensions", { [APPS_EXTENSION]: apps }]])
}

const canAnswer = ({ elicitation, sampling, roots }: Mcp.ClientCapabilities, question: Question): boolean => {
  if (question.method === "roots/list") return roots !== undefined
  if (question.method === "sampling/createMessage")
    return (question.params.tools || question.params.toolChoice ? sampling?.tools : sampling) !== undefined
  if (question.params.mode === "url") return elicitation?.url !== undefined
  return elicitation !== undefined && (elicitation.form !== undefined || elicitation.url === undefined)
}

/** What in a `_meta` is not about one hop, such as a trace context. */
const endToEnd = (meta: unknown): PlainObject | undefined => {
  const kept = entriesOf(meta).filter(([key]) => key !== "progressToken" && !key.startsWith(RESERVED))
  return kept.length > 0 ? Object.fromEntries(kept) : undefined
}

/** A client that has gone needs no notification. */
export const quietly = (sending: Promise<unknown> | undefined): void => void sending?.catch(() => undefined)

export const optionsFor = (client: Client, request: ClientRequest, ask: Ask, attendant: Attendant): RelayOptions => {
  const { _meta, envelope, inputResponses } = request.mcpReq
  const capabilities = capabilitiesOf(declaredBy(client, request))
  const requestState = stateOf(request)?.slice(SERVER_STATE.length)

  const askIfAble: Ask = async (question, fits, signal) => {
    if (!canAnswer(capabilities, question)) throw new Error(`The client does not support this ${question.method}.`)
    return ask(question, fits, signal)
  }
  const onProgress: RelayOptions["onProgress"] = (progress) => {
    const now = attendant()?.mcpReq
    const progressToken = now?._meta?.progressToken
    if (progressToken !== undefined)
      quietly(now?.notify({ method: "notifications/progress", params: { ...progress, progressToken } }))
  }
  const onLog: RelayOptions["onLog"] = ({ level, data, logger }) =>
    quietly(attendant()?.mcpReq.log(level, exactJson.mark(data), logger))

  return {
    user: client.user,
    relay: { client, capabilities, reply: { inputResponses, requestState } },
    meta: endToEnd(_meta),
    onProgress: _meta?.progressToken === undefined ? undefined : onProgress,
    onLog: client.modern && own(envelope, Mcp.LOG_LEVEL_META_KEY) === undefined ? undefined : onLog,
    onElicitation: (params, { signal }) => askIfAble({ method: "elicitation/create", params }, isElicited, signal),
    onSampling: (params, { signal }) => askIfAble({ method: "sampling/createMessage", params }, isSampled, signal),
  }
}

const isElicited = (answer: unknown): answer is Mcp.ElicitResult => Mcp.isSpecType.ElicitResult(answer)
const isSampled = (answer: unknown): answer is Mcp.CreateMessageResult => Mcp.isSpecType.CreateMessageResult(answer)

const askDirectly =
  ({ mcpReq }: ClientRequest): Ask =>
  async (question, fits, signal) => {
    const answer: unknown = await mcpReq.send(question, { signal, timeout: NO_TIMEOUT_MS })
    if (!fits(answer)) throw new Error(`The client's answer to ${question.method} is not valid.`)
    return answer
  }

/** A server's result as the gateway's own. The SDK copies and writes it, so its big integers travel marked. */
const passedOn = <A extends PlainObject>(result: A): A => {
  const { _meta, structuredContent, resultType, requestState, cacheScope } = exactJson.mark(result)
  return {
    ...withoutNulls(result),
    ...(structuredContent !== undefined && { structuredContent }),
    ...(isPlainObject(_meta) && { _meta: endToEnd(_meta) }),
    // What one agent may read, another may not.
    ...(cacheScope !== undefined && { cacheScope: "private" }),
    ...(resultType === "input_required" &&
      typeof requestState === "string" && { requestState: SERVER_STATE + requestState }),
  }
}

const staleState = (): Error =>
  invalidParams("The requestState is not valid, or its call is over.", { reason: "invalid_request_state" })

/** One request's work, given the way to ask its client and the request that waits for it at the moment. */
export type Work<A> = (ask: Ask, attendant: Attendant) => Effect.Effect<A, unknown>

/** A request to a server as the client is to get its outcome. */
export const relayed = <A extends PlainObject>(
  { modern }: Client,
  sending: Effect.Effect<A, CallError>,
): Effect.Effect<A, CallError> =>
  Effect.mapBoth(sending, { onSuccess: passedOn, onFailure: (error) => (modern ? withUrlsSpelledOut(error) : error) })

/**
 * Runs work that may have questions for the client. `target` is what the request names. For a legacy client, the SDK
 * turns an `input_required` result into requests and then calls again.
 */
export const attend = async <A extends PlainObject>(
  { held }: Backend,
  client: Client,
  request: ClientRequest,
  target: string,
  work: Work<A>,
): Promise<A | Mcp.InputRequiredResult> => {
  const { method, signal } = request.mcpReq
  const state = stateOf(request)
  const fresh = state === undefined || state.startsWith(SERVER_STATE)
  if (fresh && !client.modern)
    return toPromise(
      work(askDirectly(request), () => request),
      signal,
    )
  const subject = JSON.stringify([client.agent, client.user, method, target])
  const outcome = fresh ? held.begin(subject, request, work) : held.resume(subject, request, state)
  if (!outcome) throw staleState()
  // The subject holds the method, so a held call's result is of the kind that `work` gives.
  return outcome as Promise<A | Mcp.InputRequiredResult>
}

/** Passes a client's request to a server, and its progress, logs and questions back. */
export const relay = <A extends PlainObject>(
  backend: Backend,
  client: Client,
  request: ClientRequest,
  target: string,
  send: (options: RelayOptions) => Effect.Effect<A, CallError>,
): Promise<A | Mcp.InputRequiredResult> =>
  attend(backend, client, request, target, (ask, attendant) =>
    relayed(client, send(optionsFor(client, request, ask, attendant))),
  )
