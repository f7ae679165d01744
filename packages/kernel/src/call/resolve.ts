import * as Effect from "effect/Effect"
import { Catalog } from "../catalog/Catalog.js"
import type { VisibleService } from "../catalog/VisibleService.js"
import type { AmbiguousTool, CallError, ToolNotFound } from "../model/errors.js"
import { Fleet } from "../service/Fleet.js"
import type { Instance } from "../service/Instance.js"
import { mayYetList } from "../service/progress.js"
import { RunSettings } from "../service/RunSettings.js"
import { hasLists } from "../service/state.js"
import { unavailable } from "./failures.js"
import type { Found, Lookup } from "./lookups.js"

export interface Resolved extends Found {
  /** The name points to this service, which is down and has never said what it offers. */
  readonly refusal?: CallError
}

/** Finds something in a view. A name that is not there yet waits for the services that are still starting. */
export type Resolve = (
  agent: string | undefined,
  lookup: Lookup,
  timeoutMs: number | undefined,
) => Effect.Effect<Resolved, ToolNotFound | AmbiguousTool>

interface Resolver {
  readonly resolve: Resolve
  /** What `resolve` would give, if it needs no wait. */
  readonly findForSure: (agent: string | undefined, lookup: Lookup) => Found | undefined
}

export const makeResolver: Effect.Effect<Resolver, never, Catalog | Fleet | RunSettings> = Effect.gen(function* () {
  const [catalog, fleet, { onDemand }] = [yield* Catalog, yield* Fleet, yield* RunSettings]

  const instancesOf = (services: Iterable<VisibleService>, agent: string | undefined): Array<Instance> =>
    [...services].flatMap(({ key, withheld }) => (withheld ? [] : (fleet.find(key, agent) ?? [])))

  const isSilent = (instance: Instance): boolean =>
    instance.state.listing === undefined && (mayYetList(instance) || (onDemand && instance.goal === "lazy"))

  const findForSure = (agent: string | undefined, lookup: Lookup): Found | undefined => {
    const view = catalog.view(agent)
    const found = lookup.find(view)
    return found?.tentative && instancesOf(view.services.values(), agent).some(isSilent) ? undefined : found
  }

  const afterWaiting = Effect.fnUntraced(function* (
    agent: string | undefined,
    lookup: Lookup,
    timeoutMs: number | undefined,
  ) {
    const all = [...catalog.view(agent).services.values()].filter(({ withheld }) => !withheld)
    const bare = lookup.find(catalog.view(agent)) !== undefined
    const likely = bare ? [] : all.filter((service) => lookup.targetIn(service) !== undefined)
    const candidates = instancesOf(likely.length > 0 ? likely : all, agent)
    if (onDemand) for (const instance of bare ? candidates.filter(isSilent) : candidates) instance.demand()

    const patience =
      timeoutMs ?? candidates.reduce((most, { state }) => Math.max(most, state.service.policy.callTimeoutMs), 0)
    const waiting = fleet.signal.until(() => findForSure(agent, lookup) !== undefined || !candidates.some(mayYetList))
    yield* Effect.timeoutOption(waiting, patience)
    const late: Resolved | undefined = lookup.find(catalog.view(agent))
    if (late) return late

    for (const service of likely) {
      const instance = fleet.find(service.key, agent)
      if (!instance || hasLists(instance.state) || instance.goal === "removed") continue
      instance.demand()
      const refusal = unavailable(instance, service.name, agent)
      return { service, target: lookup.targetIn(service) ?? lookup.name, refusal }
    }
    return yield* lookup.failure(catalog.view(agent))
  })

  const resolve: Resolve = (agent, lookup, timeoutMs) =>
    Effect.suspend(() => {
      const found = findForSure(agent, lookup)
      return found ? Effect.succeed(found) : afterWaiting(agent, lookup, timeoutMs)
    })

  return { resolve, findForSure }
})
