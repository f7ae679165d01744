import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import type { StopReason } from "../model/service.js"
import { quote } from "../model/suggest.js"
import type { ConnectError } from "../plugin/Transport.js"
import { endOf } from "../protocol/Connection.js"
import { backoffMs } from "./health.js"
import {
  changed,
  forgetListing,
  goalOf,
  type Instance,
  noRetry,
  observe,
  offer,
  react,
  type Retry,
  type Serving,
  type Target,
} from "./Instance.js"
import { dispose, start, type Started, withStderr } from "./start.js"
import { loginIdentity } from "./connectContext.js"
import { remember, tend } from "./watchConnection.js"

/** A connection that dies sooner than this counts toward the back-off, so that a crash loop slows down. */
const STABLE_MS = 5000
/** The longest that a waiting call lets a back-off run. */
const URGED_MS = 1000
const LOGIN_POLL_MS = 1000

const retryAfter = (instance: Instance, failures: number): Retry => ({
  failures,
  from: instance.host.now(),
  jitter: Math.random(),
})

/** When the next attempt is due. A target that failed beside a working one is retried only if reconnection is on. */
export const nextAttemptOf = ({ retry, host, serving }: Instance): number | undefined => {
  if (serving && retry.failures > 0 && !host.monitoring().enableReconnection) return undefined
  const wait = backoffMs(retry.failures, retry.jitter, host.monitoring())
  return retry.from + (retry.urged === true ? Math.min(wait, URGED_MS) : wait)
}

const lose = (instance: Instance, { connection, since }: Serving): void => {
  const error = withStderr(endOf(connection) ?? "", connection)
  instance.lastStderr = connection.output.tail()
  instance.flaps = instance.host.now() - since < STABLE_MS ? instance.flaps + 1 : 0
  instance.retry = retryAfter(instance, Math.max(0, instance.flaps - 2))
  instance.serving = undefined
  instance.retiring++
  observe(instance, { type: "lost", error })
  if (instance.host.monitoring().enableReconnection) return
  observe(instance, { type: "attemptFailed", error: instance.health.error ?? error })
  instance.hold = "gave-up"
  react(instance)
}

/** The life of one connection after its start: serve, drain, close. */
const keep = Effect.fnUntraced(function* (instance: Instance, serving: Serving, started: Started, fresh: boolean) {
  const { signal } = instance
  const { connection } = serving
  const over = signal.until(() => instance.serving !== serving || endOf(connection) !== undefined)
  const saving = yield* Effect.forkChild(fresh ? remember(instance, serving, started.listing) : Effect.void)
  yield* Effect.raceFirst(over, tend(instance, serving))
  if (instance.serving === serving) lose(instance, serving)
  yield* Effect.timeoutOption(
    signal.until(() => connection.notes.callers.size === 0),
    instance.service.policy.drainMs,
  )
  yield* Fiber.await(saving)
  yield* dispose(instance, started.scope)
})

/** The swap: the new connection takes every call from here on, and the old one's own fiber drains it. */
const publish = (instance: Instance, target: Target, started: Started): Effect.Effect<void> =>
  Effect.suspend(() => {
    const goal = goalOf(instance)
    if (typeof goal === "string")
      return (instance.retiring++, Effect.asVoid(Effect.forkDetach(dispose(instance, started.scope))))

    const serving = { target, connection: started.connection, since: instance.host.now() }
    const fresh = started.listing !== instance.listing || instance.lastGood !== target
    if (instance.serving) instance.retiring++
    Object.assign(target, { failures: 0, error: undefined })
    Object.assign(instance, { serving, lastGood: target, confirmed: true, lastUsed: serving.since })
    instance.retry = goal === target ? noRetry : retryAfter(instance, goal.failures)
    offer(instance, started.listing)
    observe(instance, { type: "connected" })
    react(instance)
    return Effect.asVoid(Effect.forkDetach(keep(instance, serving, started, fresh)))
  })

const attempt = (instance: Instance, target: Target): Effect.Effect<ConnectError | void> =>
  Effect.catch(
    start(instance, target, (started) => publish(instance, target, started)),
    (error) => {
      Object.assign(target, { failures: target.failures + 1, error: error.message })
      if (target !== instance.lastGood && instance.lastGood) {
        instance.host.warn(
          `Service ${quote(instance.key)} stays on its previous definition, because the new one failed: ${error.message}`,
          instance.key,
        )
      }
      return Effect.succeed(error)
    },
  )

/** With nothing serving: tries the goal, and what worked before it. */
const bringUp = Effect.fnUntraced(function* (instance: Instance, goal: Target) {
  const { host, signal, lastGood } = instance
  yield* signal.untilTime(() => nextAttemptOf(instance))
  observe(instance, { type: "attempting" })
  const fallback = lastGood && lastGood !== goal ? [lastGood] : []
  const errors = new Map<Target, ConnectError>()
  for (const target of goal.failures > 0 ? [...fallback, goal] : [goal, ...fallback]) {
    yield* signal.until(() => !instance.service.policy.stopFirst || instance.retiring === 0)
    const error = yield* attempt(instance, target)
    if (!error) return
    errors.set(target, error)
  }

  const { message = "", loginRequired = false } = errors.get(goal) ?? {}
  const { enableReconnection, giveUpAfterSeconds = Infinity } = host.monitoring()
  instance.retry = retryAfter(instance, instance.retry.failures + 1)
  if (loginRequired) {
    Object.assign(instance, { hold: "needs-login", health: { ...instance.health, error: message } })
    return react(instance)
  }
  observe(instance, { type: "attemptFailed", error: message })
  const tooLong = host.now() - (instance.downSince ?? host.now()) >= giveUpAfterSeconds * 1000
  if (instance.health.state === "unreachable" && (!enableReconnection || tooLong)) instance.hold = "gave-up"
  react(instance)
})

/** A login may be made by another process, so the only way to learn of it is to look. */
const loginChanged = Effect.fnUntraced(function* (instance: Instance, target: Target) {
  while ((yield* loginIdentity(instance, target.launch)) === target.login) yield* Effect.sleep(LOGIN_POLL_MS)
})

/** With another target serving: make before break, unless the server holds a port or lock. */
const replace = Effect.fnUntraced(function* (instance: Instance, goal: Target) {
  if (instance.service.policy.stopFirst) {
    // Trying a failed one again would take the working server down each time.
    if (goal.failures > 0) return yield* instance.signal.until(() => !instance.service.policy.stopFirst)
    Object.assign(instance, { serving: undefined, retiring: instance.retiring + 1, retry: noRetry })
    return observe(instance, { type: "lost" })
  }
  yield* instance.signal.untilTime(() => nextAttemptOf(instance))
  const error = yield* attempt(instance, goal)
  if (error?.loginRequired === true && instance.serving) {
    goal.error = `it needs a login: ${error.message}`
    changed(instance)
    return yield* loginChanged(instance, goal)
  }
  if (error) instance.retry = instance.serving ? retryAfter(instance, goal.failures) : noRetry
  changed(instance)
})

const awaitLogin = Effect.fnUntraced(function* (instance: Instance, target: Target) {
  yield* loginChanged(instance, target)
  Object.assign(instance, { hold: undefined, retry: noRetry })
  forgetListing(instance)
  react(instance)
})

const rest = Effect.fnUntraced(function* (instance: Instance, reason: StopReason) {
  yield* instance.signal.until(() => instance.retiring === 0)
  observe(instance, { type: "stopped", reason, error: instance.health.error })
  instance.retry = noRetry
  if (instance.ending) return
  yield* reason === "needs-login" && instance.target ? awaitLogin(instance, instance.target) : Effect.never
})

const readCache = Effect.fnUntraced(function* (instance: Instance, target: Target) {
  target.login = yield* loginIdentity(instance, target.launch)
  const cached = yield* instance.host.cache.read({ service: instance.key, launch: target.launch, login: target.login })
  target.cacheRead = true
  if (cached && instance.target === target) offer(instance, cached)
  react(instance)
})

/** The one piece of work that the state calls for. It is dropped as soon as the state calls for another. */
const step = (instance: Instance): Effect.Effect<void> => {
  const { serving, target, signal, health } = instance
  const goal = goalOf(instance)
  const unless = (work: Effect.Effect<void>, obsolete: () => boolean = () => false): Effect.Effect<void> =>
    Effect.raceFirst(
      work,
      signal.until(() => goalOf(instance) !== goal || instance.target !== target || obsolete()),
    )

  if (target && !target.cacheRead && !instance.ending) {
    if (instance.listing === undefined) return readCache(instance, target)
    target.cacheRead = true
  }
  if (typeof goal === "string") return unless(rest(instance, goal))
  if (health.state === "disconnecting") {
    // It was wanted again while it stopped. The old connection drains on beside the new one.
    return Effect.sync(
      () => (observe(instance, { type: "stopped", reason: health.reason ?? "stopped" }), react(instance)),
    )
  }
  if (!serving) return unless(bringUp(instance, goal))
  if (serving.target === goal) return unless(Effect.never, () => instance.serving !== serving)
  // If the old server dies, a first try of the new one goes on; a repeated one must not delay the recovery.
  return unless(replace(instance, goal), () => goal.failures > 0 && !instance.serving)
}

/** Works toward the instance's goal until it has been removed or closed and nothing of it is left running. */
export const supervise = Effect.fnUntraced(function* (instance: Instance, onFinished: () => void) {
  while (!instance.ending || instance.retiring > 0 || instance.health.state !== "disconnected") yield* step(instance)
  onFinished()
})
