import * as Effect from "effect/Effect"
import * as FiberSet from "effect/FiberSet"
import type * as Scope from "effect/Scope"
import type { Desired } from "../config/Desired.js"
import type { Plan } from "../model/events.js"
import type { Host } from "../runtime/Host.js"
import { type Instance, makeInstance, offer, react, redefine } from "./Instance.js"
import { supervise } from "./supervise.js"

/** The instances of one store, each with its supervisor. Closing the scope drains and stops them all. */
export interface Fleet {
  /** Hands each changed definition to its supervisor. It waits for no server. */
  readonly apply: (plan: Plan, desired: Desired) => void
  /** The instance that `agent` would see, without making one. */
  readonly find: (key: string, agent: string | undefined) => Instance | undefined
  /** The instance that serves `agent`, made on first use if the service is isolated. */
  readonly use: (key: string, agent: string | undefined) => Instance | undefined
  /** A service's shared instance, and each agent's own. */
  readonly all: (key: string) => ReadonlyArray<Instance>
}

export const makeFleet = Effect.fnUntraced(function* (host: Host): Effect.fn.Return<Fleet, never, Scope.Scope> {
  const run = yield* FiberSet.makeRuntime()
  const services = new Map<string, Map<string | undefined, Instance>>()
  const everyInstance = (): Array<Instance> => [...services.values()].flatMap((instances) => [...instances.values()])
  let supervisors = 0
  let closed = false

  const enlist = (instance: Instance): Instance => {
    const { key, agent } = instance
    const instances = services.get(key) ?? new Map<string | undefined, Instance>()
    services.set(key, instances.set(agent, instance))
    const discharge = (): void => {
      // A closed store still says what it had, and why that cannot be used.
      if (instance.ending === "closed") return
      instances.delete(agent)
      if (instances.size === 0) services.delete(key)
      host.catalog.setOffer(key, agent, undefined)
    }
    const forget = Effect.suspend(() =>
      instance.ending === "removed" && !services.has(key) ? host.cache.remove(key) : Effect.void,
    )
    const done = Effect.sync(() => (supervisors--, host.signal.notify()))
    supervisors++
    run(
      Effect.yieldNow.pipe(
        Effect.andThen(supervise(instance, discharge)),
        Effect.andThen(forget),
        Effect.ensuring(done),
      ),
    )
    return instance
  }

  const end = (instance: Instance, ending: "removed" | "closed"): void => {
    instance.ending ??= ending
    react(instance)
    // Its calls are back with the shared instance, or refused, so its lists must not stand in for that one's.
    if (instance.agent !== undefined) host.catalog.setOffer(instance.key, instance.agent, undefined)
  }

  const stillWanted = ({ key, agent }: Instance, desired: Desired): boolean => {
    const service = desired.services.get(key)
    if (!service || agent === undefined) return service !== undefined
    return (
      service.policy.isolated &&
      [...(desired.agents.get(agent)?.grants.values() ?? [])].some((grant) => grant.service === key)
    )
  }

  const apply: Fleet["apply"] = (plan, desired) => {
    if (closed) return
    for (const instance of everyInstance())
      if (!instance.ending && !stillWanted(instance, desired)) end(instance, "removed")
    for (const { name } of plan.services) {
      const service = desired.services.get(name)
      if (!service) continue
      const instances = services.get(name)
      if (!instances?.has(undefined)) enlist(makeInstance(host, service))
      for (const instance of instances?.values() ?? []) {
        if (instance.agent === undefined || !instance.ending) redefine(instance, service)
      }
    }
    if (!plan.settings.some((key) => key.startsWith("monitoring"))) return
    for (const instance of everyInstance()) {
      if (instance.hold === "gave-up" && host.monitoring().enableReconnection) instance.hold = undefined
      react(instance)
    }
  }

  const find: Fleet["find"] = (key, agent) => {
    const instances = services.get(key)
    const own = instances?.get(agent)
    return own && !own.ending ? own : instances?.get(undefined)
  }

  const use: Fleet["use"] = (key, agent) => {
    const found = find(key, agent)
    if (!found || found.agent === agent || !found.service.policy.isolated || found.ending || found.hold === "stopped")
      return found
    const leaving = services.get(key)?.get(agent)
    if (!leaving) return enlist(makeInstance(host, found.service, agent, found.listing))
    offer(leaving, found.listing)
    redefine(leaving, found.service)
    return leaving
  }

  yield* Effect.addFinalizer(() => {
    closed = true
    for (const instance of everyInstance()) end(instance, "closed")
    return host.signal.until(() => supervisors === 0)
  })
  return { apply, find, use, all: (key) => [...(services.get(key)?.values() ?? [])] }
})
