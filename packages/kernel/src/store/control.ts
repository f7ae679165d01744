import * as Effect from "effect/Effect"
import type { VisibleService } from "../catalog/VisibleService.js"
import { noService } from "../config/write/accessEdits.js"
import { controlled } from "../config/write/serviceEdits.js"
import {
  type CallError,
  type LoginRequired,
  type NotPermitted,
  type ServiceNotFound,
  ServiceUnavailable,
} from "../model/errors.js"
import { listKinds } from "../model/mcp.js"
import type { ServiceInfo, ServiceState } from "../model/service.js"
import { quote } from "../model/suggest.js"
import { isConnecting } from "../service/health.js"
import { demand, goalOf, type Instance, react, retarget } from "../service/Instance.js"
import { acquire, errorFor, unavailable } from "../call/send.js"
import { probe, refresh } from "../service/watchConnection.js"
import type { Kernel } from "./Kernel.js"
import { makeReads } from "./reads.js"

export interface WaitOptions {
  readonly timeoutMs?: number
}

export type ControlError = ServiceNotFound | NotPermitted | ServiceUnavailable | LoginRequired

export interface Control {
  /** Waits until each service has a tool list or has failed its first attempt. After `timeoutMs` it waits no longer. */
  readonly ready: (options?: WaitOptions) => Effect.Effect<void>
  /** Waits for a state, `healthy` by default, for up to the service's start timeout. */
  readonly waitService: (
    name: string,
    options?: WaitOptions & { readonly state?: ServiceState },
  ) => Effect.Effect<ServiceInfo, ServiceNotFound | ServiceUnavailable>
  /** Starts a new server and then retires the old one, which keeps serving if the new one fails. */
  readonly restartService: (name: string) => Effect.Effect<void, ControlError>
  /** Drains and stops it, until a restart or an edit of its definition. No file changes. */
  readonly stopService: (name: string) => Effect.Effect<void, ServiceNotFound | NotPermitted>
  /** Probes each running service, or the one named, and gives their states. */
  readonly checkServices: (name?: string) => Effect.Effect<Array<ServiceInfo>, ServiceNotFound>
  /** Fetches the lists of each running service, or of the one named, which is started if it is lazy. */
  readonly refreshTools: (name?: string) => Effect.Effect<void, CallError>
}

const DEFAULT_WAIT_MS = 30_000

/** It has a list to show, or there is nothing more to wait for. */
export const hasSettled = (instance: Instance): boolean => {
  const { listing, target, health } = instance
  if (typeof goalOf(instance) === "string")
    return listing !== undefined || target?.cacheRead !== false || instance.ending !== undefined
  return listing !== undefined || health.state === "unreachable" || health.lapsed === true
}

/** Its latest definition is serving, or has failed. */
const hasOutcome = (instance: Instance): boolean => {
  const goal = goalOf(instance)
  if (typeof goal === "string") return hasSettled(instance)
  return instance.serving?.target === goal || (goal.failures > 0 && !isConnecting(instance.health.state))
}

export const restart = Effect.fnUntraced(function* (instance: Instance, name: string) {
  if (!instance.target || instance.service.disabled || instance.ending) return yield* unavailable(instance, name)
  const target = retarget(instance, instance.target.launch)
  if (instance.agent === undefined && !instance.service.policy.isolated) instance.dormant = undefined
  react(instance)
  yield* instance.signal.until(() => hasOutcome(instance))
  if (instance.target !== target || target.error === undefined) return undefined
  if (!instance.serving) return yield* unavailable(instance, name)
  const message = `Service ${quote(name)} could not be restarted, and its old server still runs. Cause: ${target.error}`
  return yield* new ServiceUnavailable({ service: name, message })
})

/** Waits, up to their start timeouts, until these services show what their latest definitions offer. */
export const awaitServices = ({ host, fleet }: Kernel, keys: Iterable<string>): Effect.Effect<void> =>
  Effect.forEach(
    [...keys].flatMap((key) => fleet.find(key, undefined) ?? []),
    (instance) => {
      const done = (): boolean => (instance.lastGood ? hasOutcome(instance) : hasSettled(instance))
      return Effect.timeoutOption(host.signal.until(done), instance.service.policy.startTimeoutMs)
    },
    { concurrency: "unbounded", discard: true },
  )

export const makeControl = (kernel: Kernel, agent: string | undefined): Control => {
  const { host, fleet } = kernel
  const reads = makeReads(kernel, agent)
  const members = (): ReadonlyMap<string, VisibleService> => host.catalog.view(agent).members

  const chosen = (name: string | undefined): Effect.Effect<Array<readonly [string, Instance]>, ServiceNotFound> =>
    Effect.suspend(() => {
      if (name !== undefined && !members().has(name)) return noService(name, members().keys())
      const picked = [...members().values()].filter((member) => name === undefined || member.name === name)
      const instancesOf = ({ key }: VisibleService) =>
        agent === undefined ? fleet.all(key) : [fleet.find(key, agent) ?? []].flat()
      return Effect.succeed(
        picked.flatMap((member) => instancesOf(member).map((instance) => [member.name, instance] as const)),
      )
    })

  const owned = (name: string): Effect.Effect<ReadonlyArray<Instance>, ServiceNotFound | NotPermitted> =>
    Effect.map(
      Effect.suspend(() => controlled(host.catalog.desired(), agent, name)),
      (service) => fleet.all(service.name),
    )

  const ready: Control["ready"] = Effect.fnUntraced(function* ({ timeoutMs = Infinity } = {}) {
    const instances = (yield* Effect.orDie(chosen(undefined))).map(([, instance]) => instance)
    if (host.onDemand) instances.forEach(demand)
    const done = host.onDemand ? hasOutcome : hasSettled
    const each = Effect.forEach(instances, (instance) => instance.signal.until(() => done(instance)), { discard: true })
    yield* Effect.timeoutOption(each, timeoutMs)
  })

  const waitService: Control["waitService"] = Effect.fnUntraced(function* (
    name,
    { state = "healthy", timeoutMs } = {},
  ) {
    const instance = (): Instance | undefined => fleet.find(members().get(name)?.key ?? "", agent)
    const sleeper =
      state === "healthy" && members().has(name) ? fleet.use(members().get(name)?.key ?? "", agent) : undefined
    if (sleeper?.dormant) demand(sleeper)
    let seen: ServiceInfo | undefined
    const reached = (): boolean => {
      if (instance()?.health.state === state) seen = reads.getService(name)
      return seen !== undefined || instance()?.ending === "closed"
    }
    // The service may be one that an edit is about to add, so its absence is no reason to fail early.
    const limit = timeoutMs ?? instance()?.service.policy.startTimeoutMs ?? DEFAULT_WAIT_MS
    yield* Effect.timeoutOption(host.signal.until(reached), limit)
    if (seen) return seen
    const last = reads.getService(name)
    if (!last) return yield* noService(name, members().keys())
    const message = `Service ${quote(name)} is ${last.state}, and did not become ${state} within ${limit / 1000} s.`
    return yield* new ServiceUnavailable({
      service: name,
      message: last.error ? `${message} Cause: ${last.error}` : message,
    })
  })

  const stop = (instance: Instance): Effect.Effect<void> =>
    Effect.suspend(() => {
      instance.hold = "stopped"
      react(instance)
      return instance.signal.until(() => instance.health.state !== "disconnecting")
    })

  const check = ([, instance]: readonly [string, Instance]): Effect.Effect<void> => {
    if (instance.health.state === "unreachable") demand(instance)
    return instance.serving ? probe(instance, instance.serving) : Effect.void
  }

  const refreshOne = Effect.fnUntraced(function* (name: string, instance: Instance) {
    const connection = yield* acquire(instance, name)
    if (instance.serving)
      yield* Effect.mapError(refresh(instance, instance.serving, listKinds), (failure) =>
        errorFor(failure, connection, name),
      )
  })

  const together = { concurrency: "unbounded", discard: true } as const
  return {
    ready,
    waitService,
    restartService: (name) =>
      Effect.flatMap(owned(name), (all) => Effect.forEach(all, (instance) => restart(instance, name), together)),
    stopService: (name) => Effect.flatMap(owned(name), (all) => Effect.forEach(all, stop, together)),
    checkServices: (name) =>
      Effect.flatMap(chosen(name), (all) => Effect.forEach(all, check, together)).pipe(
        Effect.map(() => reads.listServices().filter((service) => name === undefined || service.name === name)),
      ),
    refreshTools: Effect.fnUntraced(function* (name) {
      const wanted = (yield* chosen(name)).filter(([, instance]) => name !== undefined || instance.serving)
      const outcomes = yield* Effect.forEach(wanted, (each) => Effect.exit(refreshOne(...each)), {
        concurrency: "unbounded",
      })
      yield* Effect.all(outcomes, { discard: true })
    }),
  }
}
