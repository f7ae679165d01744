import * as Effect from "effect/Effect"
import { Catalog } from "../catalog/Catalog.js"
import { Events } from "../model/EventBus.js"
import { type Listing, type ListKind, listKinds } from "../model/mcp.js"
import { currentTime } from "../model/Time.js"
import { type Failure, isThrottle } from "../protocol/Channel.js"
import { type Connection, endOf } from "../protocol/Connection.js"
import type { Connector } from "./Connector.js"
import { backoffMs } from "./health.js"
import type { Instance } from "./Instance.js"
import { graceEndsAt } from "./locked.js"
import { RunSettings } from "./RunSettings.js"
import { fetchLists } from "./start.js"
import type { Serving } from "./state.js"
import { ToolCache } from "./ToolCache.js"
import { calmAt } from "./trouble.js"
import { within } from "./within.js"

/** What looking after a service takes. */
export type WatchServices = Connector | RunSettings | Events | ToolCache | Catalog

/** The least time between two probes, however many things bring one forward. */
const PROBE_GAP_MS = 250
const REFRESH_GAP_MS = 20

const answered = <A, R>(work: Effect.Effect<A, Failure, R>, ms: number): Effect.Effect<A, Failure, R> =>
  work.pipe(within(ms, (): Failure => ({ kind: "closed", message: `it did not answer within ${ms / 1000} s` })))

/** Asks the server for a sign of life, and acts on the answer. */
export const probe = Effect.fnUntraced(function* (instance: Instance, serving: Serving) {
  const [{ monitoring }, { emit }, { now }] = [yield* RunSettings, yield* Events, yield* currentTime]
  const { session, channel, notes, output, pause } = serving.connection
  if (pause.leftMs > 0) return
  const [began, heard] = [now(), channel.heard()]
  const asking = session.request(session.modern ? "server/discover" : "ping", {})
  const outcome = yield* Effect.result(answered(asking, monitoring().healthTimeoutSeconds * 1000))
  notes.suspect = false
  if (instance.serving !== serving || channel.closed() !== undefined) return

  const failure = outcome._tag === "Failure" ? outcome.failure : undefined
  const gone = failure?.kind === "notSent" || failure?.kind === "sessionExpired"
  // Any message proves life, an error included, and so does asking for less.
  const ok = !failure || isThrottle(failure) || (channel.heard() > heard && !gone && failure.kind !== "loginRequired")
  const error = output.redact(`a health check failed: ${failure?.message}`)
  emit({ type: "healthChecked", ...instance.about, ok, durationMs: Math.round(now() - began), ...(!ok && { error }) })

  if (ok) {
    notes.timedOut = false
    return instance.observe({ type: "probePassed" })
  }
  if (gone) {
    notes.expired = failure.message
    return instance.signal.notify()
  }
  if (failure.kind === "loginRequired")
    return instance.halt({ reason: "needs-login", error: output.redact(failure.message), login: serving.login })
  // Callers that abort before their timeout must not keep a frozen server looking busy for ever.
  const overdue = notes.timedOut || (notes.unanswered?.heard === channel.heard() && notes.unanswered.due <= now())
  instance.observe({ type: "probeFailed", error, busy: notes.callers.size > 0 && !overdue })
  if (instance.state.health.state === "reconnecting")
    yield* Effect.forkDetach(channel.close(error), { startImmediately: true })
})

/** Keeps a listing for the next start. An agent's own instance may list what others must not see, so it keeps none. */
export const remember = (
  instance: Instance,
  { target, login }: Serving,
  listing: Listing,
): Effect.Effect<void, never, ToolCache> =>
  instance.agent === undefined
    ? ToolCache.use((cache) =>
        cache.write(
          { service: instance.key, launch: target.launch, login, lock: instance.state.service.lock?.entry },
          listing,
        ),
      )
    : Effect.void

export const refresh = Effect.fnUntraced(function* (
  instance: Instance,
  serving: Serving,
  kinds: ReadonlyArray<ListKind>,
) {
  const { connection } = serving
  const [{ now }, { startTimeoutMs }] = [yield* currentTime, instance.state.service.policy]
  const fetching = Effect.andThen(
    Effect.ignore(connection.follow(instance.watchers.uris)),
    fetchLists(instance, connection, kinds, now() + startTimeoutMs),
  )
  const listing = yield* answered(fetching, startTimeoutMs)
  if (instance.serving !== serving || listing === instance.state.listing) return
  instance.listed(listing, "server")
  yield* remember(instance, serving, listing)
})

/** Has the tools fetched again, once for all who ask together, and waits for the outcome. */
export const untilRelisted = (instance: Instance, connection: Connection): Effect.Effect<void> => {
  const { stale, rounds } = connection.notes
  const next = rounds.begun + 1
  stale.add("tools")
  instance.signal.notify()
  return instance.signal.until(() => rounds.ended >= next || instance.serving?.connection !== connection)
}

const probing = Effect.fnUntraced(function* (instance: Instance, serving: Serving) {
  const [{ monitoring }, { now }] = [yield* RunSettings, yield* currentTime]
  const { notes, pause } = serving.connection
  const interval = (): number => monitoring().healthCheckSeconds * 1000
  for (let last = now(); ; last = now()) {
    const due = (): number => last + (notes.suspect ? Math.min(PROBE_GAP_MS, interval()) : interval())
    yield* instance.signal.untilTime(() => Math.max(due(), pause.until))
    yield* probe(instance, serving)
  }
})

const refreshing = Effect.fnUntraced(function* (instance: Instance, serving: Serving) {
  const [{ monitoring }, { now }] = [yield* RunSettings, yield* currentTime]
  const { notes, pause } = serving.connection
  let [last, lastWhole, failures] = [-Infinity, now(), 0]
  const timerDue = (): number => {
    const { enableToolsUpdate, toolsUpdateHours } = monitoring()
    return enableToolsUpdate ? lastWhole + toolsUpdateHours * 3_600_000 : Infinity
  }
  const due = (): number =>
    notes.stale.size > 0 ? last + REFRESH_GAP_MS + backoffMs(failures, 0, monitoring()) : timerDue()
  for (;;) {
    yield* instance.signal.untilTime(() => Math.max(due(), pause.until))
    const kinds = timerDue() <= now() ? listKinds : [...notes.stale]
    notes.stale.clear()
    notes.rounds.begun++
    const outcome = yield* Effect.result(refresh(instance, serving, kinds))
    notes.rounds.ended++
    instance.signal.notify()
    last = now()
    if (kinds === listKinds) lastWhole = last
    if (outcome._tag === "Failure") for (const kind of kinds) notes.stale.add(kind)
    // A stream that breaks as soon as it is opened makes every list stale again, and backs off like a failure.
    failures = outcome._tag === "Failure" || notes.stale.size === listKinds.length ? failures + 1 : 0
  }
})

/**
 * Makes each list stale when its `ttlMs` is up, if a view has been read since it was fetched, or else at the next read.
 * Reads cannot wait for a server, and a store that nobody uses must not poll.
 */
const expiring = Effect.fnUntraced(function* ({ signal }: Instance, { connection }: Serving) {
  const [{ monitoring }, { now }, catalog] = [yield* RunSettings, yield* currentTime, yield* Catalog]
  const { expiry, stale } = connection.notes
  const untilRead = Effect.callback<void>((resume) => Effect.sync(catalog.onNextRead(() => resume(Effect.void))))
  const soonest = (): number => (monitoring().enableToolsUpdate ? Math.min(...expiry.values()) : Infinity)
  for (;;) {
    yield* signal.until(() => soonest() < Infinity)
    yield* untilRead
    yield* signal.untilTime(soonest)
    for (const [kind, time] of expiry) {
      if (time > now()) continue
      expiry.delete(kind)
      stale.add(kind)
    }
    signal.notify()
  }
})

/** Marks the service as idle, and a crash loop or the grace of a former lock as over, each when its time comes. */
const timing = Effect.fnUntraced(function* (instance: Instance, { connection }: Serving) {
  const { now } = yield* currentTime
  const { state, watchers, signal } = instance
  const idleAt = (): number => {
    const { idleMs, required } = state.service.policy
    const busy = connection.notes.callers.size > 0 || !watchers.isEmpty
    return idleMs === undefined || required || busy || state.asleep ? Infinity : state.lastUsed + idleMs
  }
  let looked = now()
  for (;;) {
    yield* signal.untilTime(() => Math.min(idleAt(), calmAt(state) ?? Infinity, graceEndsAt(state, looked)))
    looked = now()
    instance.followGoal()
    if (idleAt() <= now()) instance.idle()
    if ((calmAt(state) ?? Infinity) <= now()) instance.calmed()
  }
})

/** Probes a connection, refreshes its lists and notices when it is idle, until it no longer serves or has ended. */
export const watchConnection = (instance: Instance, serving: Serving): Effect.Effect<void, never, WatchServices> =>
  Effect.raceAllFirst([
    instance.signal.until(() => instance.serving !== serving || endOf(serving.connection) !== undefined),
    probing(instance, serving),
    refreshing(instance, serving),
    expiring(instance, serving),
    timing(instance, serving),
  ])
