import * as Effect from "effect/Effect"
import type { VisibleService } from "../catalog/VisibleService.js"
import type { View } from "../catalog/View.js"
import type { AmbiguousTool, CallError, ToolNotFound } from "../model/errors.js"
import { isConnecting } from "../service/health.js"
import { demand, goalOf, type Instance } from "../service/Instance.js"
import { unavailable } from "./send.js"
import type { Kernel } from "../store/Kernel.js"

export interface Lookup<A> {
  /** What was asked for. If it starts with a service's prefix, that service is the likely home. */
  readonly name: string
  readonly find: (view: View) => A | undefined
  readonly failure: (view: View) => ToolNotFound | AmbiguousTool
  readonly timeoutMs: number | undefined
}

/** It has yet to say, in this run, what it offers, and is on its way to saying so. */
const mayYetList = (instance: Instance): boolean => {
  const { confirmed, health, target, listing } = instance
  if (typeof goalOf(instance) === "string")
    return goalOf(instance) === "lazy" && !listing && target?.cacheRead === false
  return !confirmed && (health.state === "disconnecting" || (isConnecting(health.state) && health.lapsed !== true))
}

/** Finds something in a view. A name that is not there yet waits for the services that are still starting. */
export const lookUp = <A>(
  kernel: Kernel,
  agent: string | undefined,
  { name, find, failure, timeoutMs }: Lookup<A>,
): Effect.Effect<A, CallError> =>
  Effect.suspend(() => {
    const { host, fleet } = kernel
    const view = (): View => host.catalog.view(agent)
    const found = find(view())
    if (found !== undefined) return Effect.succeed(found)

    const members = [...view().members.values()].filter(({ withheld }) => !withheld)
    const likely = members.filter(({ prefix }) => prefix !== "" && name.startsWith(prefix.replace(/[^\w-]/gu, "_")))
    const instanceOf = ({ key }: VisibleService): Array<Instance> => [fleet.find(key, agent) ?? []].flat()
    const candidates = (likely.length > 0 ? likely : members).flatMap(instanceOf)
    if (host.onDemand) candidates.forEach(demand)

    const patience =
      timeoutMs ?? candidates.reduce((most, { service }) => Math.max(most, service.policy.callTimeoutMs), 0)
    const waiting = host.signal.until(() => find(view()) !== undefined || !candidates.some(mayYetList))
    return Effect.flatMap(Effect.timeoutOption(waiting, patience), () => {
      const late = find(view())
      if (late !== undefined) return Effect.succeed(late)
      const [silent] = likely.flatMap((member) =>
        instanceOf(member).flatMap((instance) => (instance.listing ? [] : [{ member, instance }])),
      )
      if (!silent || silent.instance.ending === "removed") return Effect.fail<CallError>(failure(view()))
      demand(silent.instance)
      return Effect.fail(unavailable(silent.instance, silent.member.name))
    })
  })
