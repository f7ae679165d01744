import * as Effect from "effect/Effect"
import * as FiberSet from "effect/FiberSet"
import type * as Scope from "effect/Scope"
import { noService } from "../config/write/accessEdits.js"
import type { CallError } from "../model/errors.js"
import type { RequestOptions } from "../model/mcp.js"
import { changed, demand, type Instance } from "../service/Instance.js"
import { acquire, errorFor, unavailable } from "../call/send.js"
import { guarded, timeoutOf } from "../call/caller.js"
import type { Kernel } from "./Kernel.js"

export interface Watch {
  /** The service's name in the view. */
  readonly service: string
  readonly uri: string
  readonly listener: () => void
}

/**
 * Subscribes to a resource until the scope closes. The subscription belongs to the name in the view: it lapses while
 * the view has no such service, and moves to whatever service has that name next.
 */
export const watchResource = Effect.fnUntraced(function* (
  { host, fleet }: Kernel,
  agent: string | undefined,
  { service, uri, listener }: Watch,
  options: RequestOptions,
): Effect.fn.Return<void, CallError, Scope.Scope> {
  const home = (): Instance | undefined => {
    const member = host.catalog.view(agent).members.get(service)
    return member && !member.withheld ? fleet.use(member.key, agent) : undefined
  }
  const first = home()
  if (!first) return yield* noService(service, [])

  let current: Instance | undefined
  const notify = guarded<void>(host, "A resource listener", listener)
  const watcher = (): void => (current && home() === current ? notify() : undefined)

  const bounded = <E>(instance: Instance, work: Effect.Effect<void, E>) =>
    Effect.timeoutOrElse(work, {
      duration: timeoutOf(instance, options),
      orElse: () => Effect.fail(unavailable(instance, service)),
    })

  const tellServer = (instance: Instance | undefined): Effect.Effect<void> =>
    instance?.serving
      ? Effect.ignore(bounded(instance, instance.serving.connection.follow([...instance.watchers.keys()])))
      : Effect.void

  /** Gives the instance that it left. */
  const moveTo = (next: Instance | undefined): Instance | undefined => {
    const left = current
    current = next
    left?.watchers.get(uri)?.delete(watcher)
    if (left?.watchers.get(uri)?.size === 0) left.watchers.delete(uri)
    if (left) changed(left)
    next?.watchers.set(uri, (next.watchers.get(uri) ?? new Set<() => void>()).add(watcher))
    if (next) demand(next)
    return left
  }

  const run = yield* FiberSet.makeRuntime()
  moveTo(first)
  const stop = host.catalog.subscribe(() => {
    const next = home()
    if (next === current) return
    run(tellServer(moveTo(next)))
    run(tellServer(next))
  })
  yield* Effect.addFinalizer(() => {
    stop()
    return tellServer(moveTo(undefined))
  })

  const subscribing = Effect.flatMap(acquire(first, service), (connection) =>
    Effect.mapError(connection.follow([...first.watchers.keys()], uri), (failure) =>
      errorFor(failure, connection, service),
    ),
  )
  return yield* bounded(first, subscribing)
})
