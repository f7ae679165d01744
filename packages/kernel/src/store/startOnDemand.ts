import * as Effect from "effect/Effect"
import { demand, type Instance } from "../service/Instance.js"
import { hasSettled } from "./control.js"
import type { Kernel } from "./Kernel.js"

const instancesOf = ({ host, fleet }: Kernel, agent: string | undefined): Array<Instance> =>
  [...host.catalog.view(agent).members.values()].flatMap(({ key }) => fleet.find(key, agent) ?? [])

/** In a store that starts nothing by itself, this is a service that any other store would have started. */
const oversleeps = ({ host, dormant, service: { policy }, target, listing }: Instance): boolean => {
  if (!host.onDemand || dormant !== "lazy") return false
  const eager = policy.required || !(policy.lazy || policy.isolated)
  return eager || (target?.cacheRead === true && listing === undefined)
}

/** Runs the services of one view by their own policies, in a store that starts nothing by itself. It never ends. */
export const keepAwake = (kernel: Kernel, agent: string | undefined): Effect.Effect<never> => {
  const { signal, catalog } = kernel.host
  const sleepers = (): Array<Instance> => instancesOf(kernel, agent).filter(oversleeps)
  const waking = Effect.map(
    signal.until(() => sleepers().length > 0),
    () => sleepers().forEach(demand),
  )
  return Effect.acquireUseRelease(
    Effect.sync(() => catalog.subscribe(signal.notify)),
    () => Effect.forever(waking),
    (unsubscribe) => Effect.sync(unsubscribe),
  )
}

/** Waits until each service of a view has a list or has failed its first attempt. It wakes none. */
export const untilListed = (kernel: Kernel, agent: string | undefined): Effect.Effect<void> =>
  kernel.host.signal.until(() =>
    instancesOf(kernel, agent).every((instance) => !oversleeps(instance) && hasSettled(instance)),
  )
