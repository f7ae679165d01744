import * as Clock from "effect/Clock"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"

/** The two readings of the context's clock, in milliseconds. */
export interface Time {
  /** Never steps, so every duration and deadline goes by it. It means nothing outside this process. */
  readonly now: () => number
  /** Since the epoch, for what people and other processes read. */
  readonly wall: () => number
}

const systemClock = Context.get(Context.empty(), Clock.Clock)

/** Each call reads it several times, and the system clock's own reading makes a bigint. */
export const monotonicMillis = (clock: Clock.Clock): number =>
  clock === systemClock ? performance.now() : Number(clock.monotonicTimeNanosUnsafe()) / 1e6

export const currentTime: Effect.Effect<Time> = Clock.clockWith((clock) =>
  Effect.succeed({ now: () => monotonicMillis(clock), wall: () => clock.currentTimeMillisUnsafe() }),
)
