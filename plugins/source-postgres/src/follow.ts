import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Schedule from "effect/Schedule"
import type * as Scope from "effect/Scope"
import type { Client } from "pg"
import { RETRY_MS } from "./Database.js"
import type { Driver } from "./driver.js"
import type { Settings } from "./options.js"

/** The channels of LISTEN and NOTIFY. The payload is the name of the space. */
export const channels = { config: "mcpstore_config", news: "mcpstore_news" } as const

/**
 * Calls `lookAgain` on each notification, whenever the connection is lost or made, and on a slow poll. It does not wait
 * for the database: what happens before it listens is covered by the call that comes once it does.
 */
export const follow = (
  driver: Driver,
  { space, pollMs }: Settings,
  channel: (typeof channels)[keyof typeof channels],
  lookAgain: () => void,
): Effect.Effect<void, never, Scope.Scope> => {
  const listenAt = Effect.fnUntraced(function* (makeClient: () => Client) {
    const client = yield* Effect.acquireRelease(Effect.try(makeClient), (opened) =>
      Effect.sync(() => void opened.end()),
    )
    const lost = Deferred.makeUnsafe<void>()
    client.on("error", () => Deferred.doneUnsafe(lost, Effect.void))
    client.on("notification", ({ payload }) => payload === space && lookAgain())
    yield* Effect.tryPromise(() => client.connect())
    yield* Effect.tryPromise(() => client.query(`LISTEN ${channel}`))
    lookAgain()

    // A connection that a firewall or a failover has cut says nothing until it is used.
    const heartbeat = Effect.tryPromise(() => client.query("SELECT")).pipe(Effect.delay(pollMs), Effect.forever)
    yield* Effect.ignore(Effect.raceFirst(Deferred.await(lost), heartbeat))
    lookAgain()
  }, Effect.scoped)
  // A standby refuses LISTEN.
  const listen = Effect.suspend(() => Effect.firstSuccessOf(driver.clients().map(listenAt)))

  const listening = Effect.repeat(Effect.ignore(listen), Schedule.jittered(Schedule.spaced(RETRY_MS)))
  const polling = Effect.sync(lookAgain).pipe(Effect.delay(pollMs), Effect.forever)
  return Effect.asVoid(Effect.andThen(Effect.forkScoped(listening), Effect.forkScoped(polling)))
}
