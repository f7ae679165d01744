import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { type DirectoryEntry, unresolved } from "../catalog/Directory.js"
import type { VisibleService } from "../catalog/VisibleService.js"
import { resourceOwner, type View } from "../catalog/View.js"
import { noService } from "../config/write/accessEdits.js"
import { type CallError, ProtocolError, ToolNotFound } from "../model/errors.js"
import { isList, isPlainObject, type PlainObject } from "../model/json.js"
import type {
  CompleteResult,
  CompletionRequest,
  GetPromptResult,
  ReadResourceResult,
  RelayOptions,
  RequestOptions,
} from "../model/mcp.js"
import { quote } from "../model/suggest.js"
import { request } from "../call/send.js"
import { callerOf, timeoutOf } from "../call/caller.js"
import type { Kernel } from "./Kernel.js"
import { lookUp } from "../call/resolve.js"
import { watchResource } from "./watchResource.js"

export interface ResourceOptions extends RequestOptions {
  /** The service to ask, where two offer the same URI. */
  readonly service?: string
}

/** Requests for resources, prompts and completions. */
export interface ContentCalls {
  readonly readResource: (uri: string, options?: ResourceOptions) => Effect.Effect<ReadResourceResult, CallError>
  readonly getPrompt: (
    name: string,
    args?: Readonly<Record<string, string>>,
    options?: RequestOptions,
  ) => Effect.Effect<GetPromptResult, CallError>
  readonly complete: (what: CompletionRequest, options?: ResourceOptions) => Effect.Effect<CompleteResult, CallError>
  /** Calls `listener` each time the resource changes, across reconnects, until the scope closes. */
  readonly subscribeResource: (
    uri: string,
    listener: () => void,
    options?: ResourceOptions,
  ) => Effect.Effect<void, CallError, Scope.Scope>
}

const isResource = (result: PlainObject): result is ReadResourceResult => isList(result.contents)
const isPrompt = (result: PlainObject): result is GetPromptResult => isList(result.messages)
const isCompletion = (result: PlainObject): result is CompleteResult => isPlainObject(result.completion)

export const makeContentCalls = (kernel: Kernel, agent: string | undefined): ContentCalls => {
  const { host, fleet } = kernel
  const stillHas = ({ name, key }: VisibleService): boolean => {
    const now = host.catalog.view(agent).members.get(name)
    return now?.key === key && !now.withheld
  }

  const ask = <A extends PlainObject>(
    member: VisibleService,
    method: string,
    params: PlainObject,
    options: RelayOptions,
    fits: (result: PlainObject) => result is A,
  ): Effect.Effect<A, CallError> => {
    const { name: service } = member
    const instance = fleet.use(member.key, agent)
    if (!instance) return noService(service, [])
    const authorise = () => (stillHas(member) ? Effect.void : noService(service, []))
    return Effect.filterOrFail(
      request(instance, {
        method,
        params,
        authorise,
        caller: callerOf(host, agent, member, options),
        timeoutMs: timeoutOf(instance, options),
      }),
      (result): result is A => fits(result) || (options.relay !== undefined && result.resultType === "input_required"),
      () =>
        new ProtocolError({
          service,
          message: `Service ${quote(service)} gave an answer to ${method} that is not MCP.`,
        }),
    )
  }

  const ownerOf = (uri: string, { service, timeoutMs }: ResourceOptions): Effect.Effect<VisibleService, CallError> => {
    const owner = (view: View) => resourceOwner(view, uri, service)
    return lookUp(kernel, agent, {
      name: "",
      timeoutMs,
      find: (view) => [owner(view)].find((found): found is VisibleService => "key" in found),
      failure: (view) =>
        [owner(view)].find((found) => "_tag" in found) ??
        new ToolNotFound({ message: `There is no resource ${quote(uri)}.` }),
    })
  }

  const promptNamed = (
    name: string,
    { timeoutMs }: RequestOptions,
  ): Effect.Effect<DirectoryEntry<{ readonly name: string }>, CallError> =>
    lookUp(kernel, agent, {
      name,
      timeoutMs,
      find: (view) =>
        view
          .promptDirectory()
          .find(name)
          .find((_, __, all) => all.length === 1),
      failure: (view) => unresolved(view.promptDirectory(), "prompt", name),
    })

  const complete: ContentCalls["complete"] = ({ ref, ...rest }, options = {}) =>
    ref.type === "ref/prompt"
      ? Effect.flatMap(promptNamed(ref.name, options), ({ member, raw }) =>
          ask(member, "completion/complete", { ...rest, ref: { ...ref, name: raw.name } }, options, isCompletion),
        )
      : Effect.flatMap(ownerOf(ref.uri, options), (member) =>
          ask(member, "completion/complete", { ...rest, ref }, options, isCompletion),
        )

  const subscribeResource: ContentCalls["subscribeResource"] = (uri, listener, options = {}) =>
    Effect.flatMap(ownerOf(uri, options), (member) =>
      watchResource(kernel, agent, { service: member.name, uri, listener }, options),
    )

  return {
    readResource: (uri, options = {}) =>
      Effect.flatMap(ownerOf(uri, options), (member) => ask(member, "resources/read", { uri }, options, isResource)),
    getPrompt: (name, args = {}, options = {}) =>
      Effect.flatMap(promptNamed(name, options), ({ member, raw }) =>
        ask(member, "prompts/get", { name: raw.name, arguments: args }, options, isPrompt),
      ),
    complete,
    subscribeResource,
  }
}
