import * as Duration from "effect/Duration"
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

  /** Waits for the condition, or for the end of `sleep` if that comes first. */
  const wait = (condition: () => boolean, sleep?: Effect.Effect<void>): Effect.Effect<void> =>
    Effect.callback<void>((resume) => {
      if (condition()) return resume(Effect.void)
      const giveUp = (): void => {
        waiters.delete(waiter)
        sleeper?.interruptUnsafe()
      }
      const waiter = (): void => {
        if (!condition()) return
        giveUp()
        // Resuming runs the fiber, which must not happen in the middle of the notifier's change.
        queueMicrotask(() => resume(Effect.void))
      }
      waiters.add(waiter)
      // A race would fork a fiber for each side, and most of a store's fibers are waiting here.
      const sleeper = sleep && Effect.runFork(sleep)
      sleeper?.addObserver(() => waiters.delete(waiter) && resume(Effect.void))
      return Effect.sync(giveUp)
    })

  const untilTime: Signal["untilTime"] = (time) =>
    Effect.clockWith((clock) => {
      const due = time()
      const left = (due ?? Infinity) - monotonicMillis(clock)
      if (left <= 0) return Effect.void
      const sleep =
        left === Infinity ? undefined : clock.sleep(Duration.millis(Math.min(Math.ceil(left), LONGEST_SLEEP_MS)))
      return Effect.flatMap(
        wait(() => time() !== due, sleep),
        () => untilTime(time),
      )
    })

  return { notify: () => waiters.forEach((waiter) => waiter()), until: wait, untilTime }
}
