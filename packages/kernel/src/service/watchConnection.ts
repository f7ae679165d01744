import * as Effect from "effect/Effect"
import { type Listing, type ListKind, listKinds } from "../model/mcp.js"
import type { Failure } from "../protocol/Channel.js"
import { backoffMs } from "./health.js"
import { aboutOf, changed, type Instance, observe, offer, react, type Serving } from "./Instance.js"
import { fetchListing } from "../protocol/listing.js"
import { listWarning } from "./start.js"

/** The least time between two probes, however many things bring one forward. */
const PROBE_GAP_MS = 250
const REFRESH_GAP_MS = 20

const within = <A>(work: Effect.Effect<A, Failure>, ms: number): Effect.Effect<A, Failure> =>
  Effect.timeoutOrElse(work, {
    duration: ms,
    orElse: () => Effect.fail<Failure>({ kind: "closed", message: `it did not answer within ${ms / 1000} s` }),
  })

/** Asks the server for a sign of life, and acts on the answer. */
export const probe = Effect.fnUntraced(function* (instance: Instance, serving: Serving) {
  const { host } = instance
  const { session, channel, notes, output } = serving.connection
  const [began, heard] = [host.now(), channel.heard()]
  const asking = session.request(session.modern ? "server/discover" : "ping", {})
  const outcome = yield* Effect.result(within(asking, host.monitoring().healthTimeoutSeconds * 1000))
  notes.suspect = false
  if (instance.serving !== serving || channel.closed() !== undefined) return

  const failure = outcome._tag === "Failure" ? outcome.failure : undefined
  const gone = failure?.kind === "notSent" || failure?.kind === "sessionExpired"
  // Any message proves life, an error included.
  const ok = !failure || (channel.heard() > heard && !gone && failure.kind !== "loginRequired")
  const error = output.redact(`a health check failed: ${failure?.message}`)
  host.emit({ type: "healthChecked", ...aboutOf(instance), ok, durationMs: host.now() - began, ...(!ok && { error }) })

  if (ok) notes.timedOut = false
  if (ok) return observe(instance, { type: "probePassed" })
  if (gone) return ((notes.expired = failure.message), changed(instance))
  if (failure.kind === "loginRequired") {
    Object.assign(instance, {
      hold: "needs-login",
      health: { ...instance.health, error: output.redact(failure.message) },
    })
    return react(instance)
  }
  // Callers that abort before their timeout must not keep a frozen server looking busy for ever.
  const overdue = notes.timedOut || (notes.unanswered?.heard === channel.heard() && notes.unanswered.due <= host.now())
  observe(instance, { type: "probeFailed", error, busy: notes.callers.size > 0 && !overdue })
  if (instance.health.state === "reconnecting")
    yield* Effect.forkDetach(channel.close(error), { startImmediately: true })
})

/** Keeps a listing for the next start. An agent's own instance may list what others must not see, so it keeps none. */
export const remember = (instance: Instance, { target }: Serving, listing: Listing): Effect.Effect<void> =>
  instance.agent === undefined
    ? instance.host.cache.write({ service: instance.key, launch: target.launch, login: target.login }, listing)
    : Effect.void

export const refresh = Effect.fnUntraced(function* (
  instance: Instance,
  serving: Serving,
  kinds: ReadonlyArray<ListKind>,
) {
  const { connection } = serving
  const fetching = Effect.andThen(Effect.ignore(connection.follow([...instance.watchers.keys()])), () =>
    fetchListing(connection.session, kinds, instance.listing, listWarning(instance, connection)),
  )
  const listing = yield* within(fetching, instance.service.policy.startTimeoutMs)
  if (instance.serving !== serving || listing === instance.listing) return
  offer(instance, listing)
  yield* remember(instance, serving, listing)
})

const probing = Effect.fnUntraced(function* (instance: Instance, serving: Serving) {
  const { host, signal } = instance
  const { notes } = serving.connection
  for (let last = host.now(); ; last = host.now()) {
    const interval = (): number => host.monitoring().healthCheckSeconds * 1000
    yield* signal.untilTime(() => last + (notes.suspect ? Math.min(PROBE_GAP_MS, interval()) : interval()))
    yield* probe(instance, serving)
  }
})

const refreshing = Effect.fnUntraced(function* (instance: Instance, serving: Serving) {
  const { host, signal } = instance
  const { notes } = serving.connection
  let [last, lastWhole, failures] = [0, host.now(), 0]
  const timerDue = (): number | undefined => {
    const { enableToolsUpdate, toolsUpdateHours } = host.monitoring()
    return enableToolsUpdate ? lastWhole + toolsUpdateHours * 3_600_000 : undefined
  }
  for (;;) {
    yield* signal.untilTime(() =>
      notes.stale.size > 0 ? last + REFRESH_GAP_MS + backoffMs(failures, 0, host.monitoring()) : timerDue(),
    )
    const kinds = (timerDue() ?? Infinity) <= host.now() ? listKinds : [...notes.stale]
    notes.stale.clear()
    const outcome = yield* Effect.result(refresh(instance, serving, kinds))
    last = host.now()
    if (kinds === listKinds) lastWhole = last
    if (outcome._tag === "Failure") for (const kind of kinds) notes.stale.add(kind)
    // A stream that breaks as soon as it is opened makes every list stale again, and backs off like a failure.
    failures = outcome._tag === "Failure" || notes.stale.size === listKinds.length ? failures + 1 : 0
  }
})

const idling = Effect.fnUntraced(function* (instance: Instance, { connection }: Serving) {
  const due = (): number | undefined => {
    const { idleMs, required } = instance.service.policy
    const busy = connection.notes.callers.size > 0 || instance.watchers.size > 0
    return idleMs === undefined || required || busy || instance.dormant ? undefined : instance.lastUsed + idleMs
  }
  for (;;) {
    yield* instance.signal.untilTime(due)
    instance.dormant = "idle"
    react(instance)
  }
})

/** Looks after a connection for as long as it serves: probes it, refreshes its lists and notices when it is idle. */
export const tend = (instance: Instance, serving: Serving): Effect.Effect<void> =>
  Effect.all([probing(instance, serving), refreshing(instance, serving), idling(instance, serving)], {
    concurrency: "unbounded",
    discard: true,
  })
