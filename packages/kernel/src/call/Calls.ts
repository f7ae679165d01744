import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import type { Catalog } from "../catalog/Catalog.js"
import type { VisibleService } from "../catalog/VisibleService.js"
import type { Monitors } from "../extensions/Monitors.js"
import type { CallError } from "../model/errors.js"
import type { Events } from "../model/EventBus.js"
import type { PlainObject } from "../model/json.js"
import type { Arguments, RelayOptions } from "../model/mcp.js"
import type { Fleet } from "../service/Fleet.js"
import type { RunSettings } from "../service/RunSettings.js"
import { makeAuthorise } from "./authorise.js"
import type { Call, Callee, Handler, Method, Stage } from "./Call.js"
import type { Deadlines } from "./Deadlines.js"
import type { Lookup } from "./lookups.js"
import { makeRecord } from "./record.js"
import { makeResolve, type Resolve } from "./resolve.js"
import { makeSend } from "./send.js"
import { validate } from "./validate.js"

export interface CallsService {
  /** The one path of every request, from every door. */
  readonly perform: (
    method: Method,
    agent: string | undefined,
    lookup: Lookup,
    args: Arguments,
    options: RelayOptions,
  ) => Effect.Effect<PlainObject, CallError>
  readonly resolve: Resolve
}

export class Calls extends Context.Service<Calls, CallsService>()("mcpstore/Calls") {}

export const makeCalls: Effect.Effect<
  CallsService,
  never,
  Catalog | Fleet | Monitors | Events | RunSettings | Deadlines
> = Effect.gen(function* () {
  const [resolve, record, authorise, send] = [
    yield* makeResolve,
    yield* makeRecord,
    yield* makeAuthorise,
    yield* makeSend,
  ]

  /** In the order in which a call meets them. `send` comes last, and authorises again after any wait. */
  const stages: ReadonlyArray<Stage> = [authorise, validate]

  // A change to the config or to a list makes new visible services, and so new handlers.
  const handlers = new WeakMap<VisibleService, Map<string | undefined, Handler>>()
  const handlerFor = (callee: Callee): Handler => {
    const ofService = handlers.get(callee.service) ?? new Map<string | undefined, Handler>()
    const known = ofService.get(callee.tool?.raw.name)
    if (known) return known
    const handler = stages.reduceRight((next, stage) => stage(next, callee), send)
    handlers.set(callee.service, ofService.set(callee.tool?.raw.name, handler))
    return handler
  }

  const perform: CallsService["perform"] = (method, agent, lookup, args, options) =>
    Effect.flatMap(resolve(agent, lookup, options.timeoutMs), (found) => {
      const { service, target, refusal } = found
      const call: Call = { method, agent, service, name: lookup.name, target, arguments: args, options }
      return record(call, refusal ? () => Effect.fail(refusal) : handlerFor(found))
    })

  return { perform, resolve }
})
