// Waiting for services, for those who start a store, write to it or list from it.
import * as Effect from "effect/Effect"
import { unavailable } from "../call/failures.js"
import { Catalog, type CatalogService } from "../catalog/Catalog.js"
import { Fleet, type FleetService } from "../service/Fleet.js"
import { isUp } from "../service/health.js"
import type { Instance } from "../service/Instance.js"
import { hasOutcome, hasSettled } from "../service/progress.js"
import { RunSettings } from "../service/RunSettings.js"
import { lastGoodOf } from "../service/state.js"

/** The required services that are not up. */
export const requiredDown = (catalog: CatalogService, fleet: FleetService): Array<Instance> =>
  [...catalog.desired().services.values()]
    .filter(({ policy, disabled }) => policy.required && !disabled)
    .flatMap(({ name }) => fleet.find(name, undefined) ?? [])
    .filter(({ state }) => !isUp(state.health.state))

/** A cached list is not enough for a required service: it must really be up. */
export const awaitRequired = Effect.gen(function* () {
  const [catalog, fleet] = [yield* Catalog, yield* Fleet]
  const failed = () => requiredDown(catalog, fleet).find(({ state }) => state.health.state !== "initializing")
  yield* fleet.signal.until(() => requiredDown(catalog, fleet).length === 0 || failed() !== undefined)
  const down = failed()
  if (down) yield* unavailable(down, down.key, undefined)
})

/** Waits, up to their start timeouts, until these services show what their latest definitions offer. */
export const awaitServices = (fleet: FleetService, keys: Iterable<string>): Effect.Effect<void> =>
  Effect.forEach(
    [...keys].flatMap((key) => fleet.find(key, undefined) ?? []),
    (instance) => {
      const { state, signal } = instance
      const done = (): boolean => (lastGoodOf(state) ? hasOutcome(instance) : hasSettled(instance))
      return Effect.timeoutOption(signal.until(done), state.service.policy.startTimeoutMs)
    },
    { concurrency: "unbounded", discard: true },
  )

/** In a store that starts nothing by itself, this is a service that any other store would have started. */
const oversleeps = ({ state: { asleep, service, origin } }: Instance): boolean => {
  const { required, lazy, isolated } = service.policy
  return asleep === "lazy" && (required || !(lazy || isolated) || origin === "missed")
}

const instancesOf = (catalog: CatalogService, fleet: FleetService, agent: string | undefined): Array<Instance> =>
  [...catalog.view(agent).services.values()].flatMap(({ key }) => fleet.find(key, agent) ?? [])

/** Runs the services of one view by their own policies, in a store that starts nothing by itself. It never ends. */
export const startOnDemand = Effect.fnUntraced(function* (agent: string | undefined) {
  const [catalog, fleet, { onDemand }] = [yield* Catalog, yield* Fleet, yield* RunSettings]
  const sleepers = (): Array<Instance> => (onDemand ? instancesOf(catalog, fleet, agent).filter(oversleeps) : [])
  for (;;) {
    yield* fleet.signal.until(() => sleepers().length > 0)
    for (const instance of sleepers()) instance.demand()
  }
})

/** Waits until each service of a view has a list or has failed its first attempt. It wakes none. */
export const untilListed = Effect.fnUntraced(function* (agent: string | undefined) {
  const [catalog, fleet, { onDemand }] = [yield* Catalog, yield* Fleet, yield* RunSettings]
  yield* fleet.signal.until(() =>
    instancesOf(catalog, fleet, agent).every((instance) => !(onDemand && oversleeps(instance)) && hasSettled(instance)),
  )
})
