import * as Effect from "effect/Effect"
import { Catalog } from "../catalog/Catalog.js"
import { type CallError, CallTimeout, type ServiceUnavailable } from "../model/errors.js"
import { Events } from "../model/EventBus.js"
import type { PlainObject } from "../model/json.js"
import { quote } from "../model/suggest.js"
import { currentTime } from "../model/Time.js"
import { type Failure, isPause, isThrottle } from "../protocol/Channel.js"
import type { Connection } from "../protocol/Connection.js"
import { rawTool } from "../protocol/listing.js"
import { Fleet } from "../service/Fleet.js"
import { RunSettings } from "../service/RunSettings.js"
import type { Turn } from "../service/Turns.js"
import { untilRelisted } from "../service/watchConnection.js"
import { acquire, usable } from "./acquire.js"
import { notGranted, refusalOf } from "./authorise.js"
import type { Handler } from "./Call.js"
import { callerOf, timeoutOf } from "./caller.js"
import { Deadlines } from "./Deadlines.js"
import { errorFor, notSentWithin, queueFull, unavailable } from "./failures.js"
import { checkedResult, paramsOf } from "./messages.js"

const MAX_RESENDS = 3
/** A call whose turn comes this late would be cancelled as it arrived, leaving unknown whether it took effect. */
const LAST_MOMENT_MS = 250
/** The `Mcp-Param-*` headers do not fit the arguments, most likely because the tool has changed. It was not run. */
const HEADER_MISMATCH = -32020

/** The last stage. A request is sent again only where the server provably did not act on it. */
export const makeSend: Effect.Effect<Handler, never, Catalog | Fleet | Events | RunSettings | Deadlines> = Effect.gen(
  function* () {
    const [catalog, fleet, events, { inputs }] = [yield* Catalog, yield* Fleet, yield* Events, yield* RunSettings]
    const { now } = yield* currentTime
    const deadline = yield* Deadlines

    return (call) => {
      const { method, agent, options, target } = call
      const { key, name: service } = call.service
      // A stage before this one may have waited.
      const refused = refusalOf(catalog, call)
      const first = refused ? undefined : fleet.use(key, agent)
      if (!first) return Effect.fail(refused ?? notGranted(call))
      let instance = first
      const { turns } = instance
      const timeoutMs = timeoutOf(instance, options)
      // A task may run for as long as its server goes on telling of it, unless the caller has set a time of its own.
      let [isTask, taskDue] = [false, 0]
      const onTask = (): number => {
        isTask = true
        if (options.timeoutMs === undefined) taskDue = now() + timeoutMs
        options.relay?.becameTask?.()
        return timeoutMs
      }
      const caller = callerOf(call, instance.state.service.policy, inputs, events, onTask)
      let sentOn: Connection | undefined
      let place = 0
      let turn: Turn | undefined
      let relisted = false
      const due = now() + timeoutMs

      const finish = (connection: Connection): void => {
        const { callers } = connection.notes
        sentOn = undefined
        callers.take(place)
        instance.used()
        // Only a drain and the idle timer wait for the last call to end.
        const { serving, state, signal } = instance
        const awaited = serving?.connection !== connection || state.service.policy.idleMs !== undefined
        if (awaited && callers.size === 0) signal.notify()
      }

      const abandon = (connection: Connection): void => {
        const { notes, channel } = connection
        const heard = channel.heard()
        if (notes.unanswered?.heard !== heard) notes.unanswered = { heard, due: now() + timeoutMs }
        notes.callers.abandon(caller)
        finish(connection)
      }

      const failed = (
        connection: Connection,
        cause: Failure,
        resends: number,
      ): Effect.Effect<PlainObject, CallError> => {
        const { notes } = connection
        // Whatever happened to a later request, the call itself was taken, and must not be sent again.
        const failure =
          isTask && ["notSent", "sessionExpired", "refused"].includes(cause.kind)
            ? { kind: "closed" as const, message: cause.message }
            : cause
        const { kind, message } = failure
        if (isPause(failure)) {
          finish(connection)
          return afterWaiting(acquire(instance, service, agent, due), resends)
        }
        const mismatch = !isTask && failure.kind === "rpc" && failure.code === HEADER_MISMATCH
        if (mismatch && !relisted && connection.session.routesByHeader && method === "tools/call") {
          relisted = true
          finish(connection)
          return afterWaiting(untilRelisted(instance, connection), resends)
        }
        const untouched = kind === "notSent" || kind === "sessionExpired"
        if (untouched) notes.expired ??= message
        notes.suspect ||= kind === "closed" || kind === "loginRequired" || (kind === "refused" && !isThrottle(failure))
        finish(connection)
        instance.signal.notify()
        if (untouched && resends < MAX_RESENDS)
          return afterWaiting(Effect.void, kind === "sessionExpired" ? MAX_RESENDS : resends + 1)
        return Effect.fail(errorFor(failure, { instance, connection, service, agent }))
      }

      // The caller's terms may have changed during the wait, or the service's `isolation`.
      const afterWaiting = (wait: Effect.Effect<unknown, CallError>, resends: number) =>
        Effect.flatMap(wait, () => {
          const refusal = refusalOf(catalog, call)
          if (refusal) return Effect.fail(refusal)
          instance = fleet.use(key, agent) ?? instance
          return attempt(resends)
        })

      const attempt = (resends: number): Effect.Effect<PlainObject, CallError> =>
        Effect.suspend(() => {
          const { state } = instance
          const connection = state.asleep ? undefined : usable(instance)
          if (!connection) return afterWaiting(acquire(instance, service, agent, due), resends)
          const { notes, session } = connection
          const tool = method === "tools/call" ? rawTool(state.listing, target) : undefined
          if (call.governed) connection.output.concealForGood(call.governed.secrets)
          sentOn = connection
          place = notes.callers.add(caller)
          return Effect.matchEffect(session.request(method, paramsOf(call), caller, tool), {
            onSuccess: (result) => {
              finish(connection)
              return checkedResult(call, result)
            },
            onFailure: (failure) => failed(connection, failure, resends),
          })
        })

      const inTurn = (): Effect.Effect<PlainObject, CallError> => {
        turn = turns.enter(caller.party)
        if (!turn) return Effect.fail(queueFull(service))
        if (turn.running) return attempt(0)
        // The calls ahead may be waiting out a pause that this one has no time for.
        if (instance.pausedUntil >= due) return Effect.fail(unavailable(instance, service, agent))
        const inTime = Effect.flatMap(turns.untilRunning(turn), () =>
          due - now() < Math.min(LAST_MOMENT_MS, timeoutMs / 20)
            ? Effect.fail(notSentWithin(timeoutMs, true, { instance, service, agent }))
            : Effect.void,
        )
        return afterWaiting(inTime, 0)
      }

      const expire = (): CallTimeout | ServiceUnavailable => {
        if (!sentOn) return notSentWithin(timeoutMs, turn?.running === false, { instance, service, agent })
        sentOn.notes.timedOut = true
        sentOn.notes.suspect = true
        instance.signal.notify()
        const message = `Service ${quote(service)} did not answer within ${timeoutMs / 1000} s, so the call was cancelled. If it needs longer, raise callTimeoutSeconds.`
        return new CallTimeout({ service, message })
      }

      const sending = Effect.onExit(turns.limit === Infinity ? attempt(0) : Effect.suspend(inTurn), () => {
        if (sentOn) abandon(sentOn)
        if (turn) turns.leave(turn)
        return Effect.void
      })
      return deadline(sending, timeoutMs, expire, () => taskDue)
    }
  },
)
