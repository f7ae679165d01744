import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { makeSignal } from "../model/Signal.js"
import { currentTime } from "../model/Time.js"
import { InFlight } from "../protocol/InFlight.js"
import { catchUp } from "../service/within.js"

/**
 * `Effect.timeoutOrElse` for the call path. That one forks two fibers and sets a timer for each call, which costs as
 * much as the rest of the call. Here one fiber sleeps until the earliest deadline that it was told of.
 */
export type Deadline = <A, E, E2>(
  work: Effect.Effect<A, E>,
  ms: number,
  onTimeout: () => E2,
  /** Asked when the time is up, for a later time that holds instead. */
  extended?: () => number,
) => Effect.Effect<A, E | E2>

export class Deadlines extends Context.Service<Deadlines, Deadline>()("mcpstore/Deadlines") {}

interface Pending {
  due: number
  readonly extended: (() => number) | undefined
  readonly expire: () => void
}

export const makeDeadlines: Effect.Effect<Deadline, never, Scope.Scope> = Effect.gen(function* () {
  const { now } = yield* currentTime
  const entries = new InFlight<Pending>()
  const signal = makeSignal()
  let earliest: number | undefined

  const sweep = (): void => {
    const time = now()
    earliest = undefined
    for (const [, entry] of entries.entries()) {
      if (entry.due <= time) entry.due = entry.extended?.() ?? entry.due
      if (entry.due <= time) entry.expire()
      else earliest = Math.min(earliest ?? Infinity, entry.due)
    }
  }
  const watching = Effect.gen(function* () {
    yield* signal.untilTime(() => earliest)
    yield* catchUp(now() - (earliest ?? 0))
    sweep()
  })
  yield* Effect.forkScoped(Effect.forever(watching))

  return <A, E, E2>(work: Effect.Effect<A, E>, ms: number, onTimeout: () => E2, extended?: () => number) =>
    Effect.withFiber(({ context }) =>
      Effect.callback<A, E | E2>((resume) => {
        const fiber = Effect.runForkWith(context)(work)
        const expire = (): void => {
          const error = onTimeout()
          unobserve()
          entries.take(id)
          fiber.interruptUnsafe()
          resume(Effect.fail(error))
        }
        const entry = { due: now() + (ms > 0 ? ms : 0), extended, expire }
        const id = entries.add(entry)
        if (earliest === undefined || entry.due < earliest) {
          earliest = entry.due
          signal.notify()
        }
        const unobserve = fiber.addObserver((exit) => {
          entries.take(id)
          resume(exit)
        })
        return Effect.sync(() => fiber.interruptUnsafe())
      }),
    )
})
