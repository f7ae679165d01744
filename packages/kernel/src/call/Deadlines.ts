import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { InFlight } from "../protocol/InFlight.js"
import { makeSignal } from "../model/Signal.js"

/**
 * `Effect.timeoutOrElse` for the call path. That one forks two fibers and sets a timer for each call, which costs as
 * much as the rest of the call. Here one fiber sleeps until the earliest deadline that it was told of.
 */
export type Deadline = <A, E, E2>(
  work: Effect.Effect<A, E>,
  ms: number,
  onTimeout: () => E2,
) => Effect.Effect<A, E | E2>

interface Entry {
  readonly due: number
  readonly expire: () => void
}

export const makeDeadline = Effect.fnUntraced(function* (
  now: () => number,
): Effect.fn.Return<Deadline, never, Scope.Scope> {
  const fork = Effect.runForkWith(yield* Effect.context<never>())
  const entries = new InFlight<Entry>()
  const signal = makeSignal()
  let earliest: number | undefined

  const sweep = (): void => {
    const time = now()
    earliest = undefined
    for (const [, entry] of entries.entries()) {
      if (entry.due <= time) entry.expire()
      else earliest = Math.min(earliest ?? Infinity, entry.due)
    }
  }
  yield* Effect.forkScoped(
    Effect.forever(
      Effect.map(
        signal.untilTime(() => earliest),
        sweep,
      ),
    ),
  )

  return (work, ms, onTimeout) =>
    Effect.callback((resume) => {
      const fiber = fork(work)
      const expire = (): void => {
        const error = onTimeout()
        unobserve()
        entries.take(id)
        fiber.interruptUnsafe()
        resume(Effect.fail(error))
      }
      const entry = { due: now() + (ms > 0 ? ms : 0), expire }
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
    })
})
