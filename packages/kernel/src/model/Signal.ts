import * as Effect from "effect/Effect"
import { monotonicMillis } from "./Time.js"

/** Lets fibers wait for a condition on plain state. Whoever changes that state calls `notify`. */
export interface Signal {
  readonly notify: () => void
  /** The condition held at some moment; it may be over by the time the fiber runs again. */
  readonly until: (condition: () => boolean) => Effect.Effect<void>
  /** Waits for a monotonic time that may move. While it is undefined or infinite, it never comes. */
  readonly untilTime: (time: () => number | undefined) => Effect.Effect<void>
}

const LONGEST_SLEEP_MS = 2 ** 31 - 1

export const makeSignal = (): Signal => {
  const waiters = new Set<() => void>()

  const until: Signal["until"] = (condition) =>
    Effect.callback<void>((resume) => {
      if (condition()) return resume(Effect.void)
      const waiter = (): void => {
        if (!condition()) return
        waiters.delete(waiter)
        // Resuming runs the fiber, which must not happen in the middle of the notifier's change.
        queueMicrotask(() => resume(Effect.void))
      }
      waiters.add(waiter)
      return Effect.sync(() => waiters.delete(waiter))
    })

  const untilTime: Signal["untilTime"] = (time) =>
    Effect.clockWith((clock) => {
      const due = time()
      const left = (due ?? Infinity) - monotonicMillis(clock)
      if (left <= 0) return Effect.void
      const moved = until(() => time() !== due)
      const waiting =
        left === Infinity ? moved : Effect.timeoutOption(moved, Math.min(Math.ceil(left), LONGEST_SLEEP_MS))
      return Effect.andThen(waiting, () => untilTime(time))
    })

  return { notify: () => waiters.forEach((waiter) => waiter()), until, untilTime }
}
