import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Scope from "effect/Scope"
import type { Route } from "../config/Desired.js"
import { type Listing, listKinds } from "../model/mcp.js"
import { quote } from "../model/suggest.js"
import { ConnectError } from "../plugin/Transport.js"
import { type Connection, connect, type Surroundings } from "../protocol/Connection.js"
import { changed, type Instance, type Target } from "./Instance.js"
import { fetchListing } from "../protocol/listing.js"
import { loginIdentity, surroundingsOf } from "./connectContext.js"

/** A connection that has shaken hands and listed. Closing the scope ends it. */
export interface Started {
  readonly connection: Connection
  readonly listing: Listing
  readonly scope: Scope.Closeable
}

/** A start gives up its place after this long, so that slow ones do not keep quick ones waiting. */
const START_SLOT_MS = 500
const STDERR_IN_ERROR = 600

export const listWarning =
  ({ host, key }: Instance, { output }: Connection) =>
  (message: string) =>
    host.warn(output.redact(`Service ${quote(key)}: ${message}`), key)

/** Closes a scope in the background. The caller has already counted it as retiring. */
export const dispose = (instance: Instance, scope: Scope.Closeable): Effect.Effect<void> =>
  Effect.ensuring(
    Effect.ignoreCause(Scope.close(scope, Exit.void)),
    Effect.sync(() => (instance.retiring--, changed(instance))),
  )

export const withStderr = (message: string, { output }: Pick<Connection, "output">): string => {
  const tail = output.tail().slice(-STDERR_IN_ERROR)
  return output.redact(message) + (tail && `. Its stderr ends: ${tail}`)
}

const greetAndList = Effect.fnUntraced(function* (
  instance: Instance,
  target: Target,
  route: Route,
  around: Surroundings,
) {
  const connection = yield* connect(route, around)
  // Listening comes first, so that no change falls between the list and the stream.
  yield* Effect.ignore(connection.follow([...instance.watchers.keys()]))
  const known = instance.confirmed && instance.lastGood === target ? instance.listing : undefined
  if (known && !instance.host.monitoring().updateToolsOnReconnection) return { connection, listing: known }
  connection.notes.stale.clear()
  const listing = yield* Effect.mapError(
    fetchListing(connection.session, listKinds, instance.listing, listWarning(instance, connection)),
    ({ kind, message }) =>
      new ConnectError({ message: `listing its tools failed: ${message}`, loginRequired: kind === "loginRequired" }),
  )
  return { connection, listing }
})

const startRoute = (
  instance: Instance,
  target: Target,
  route: Route,
  publish: (started: Started) => Effect.Effect<void>,
): Effect.Effect<void, ConnectError> =>
  Effect.uninterruptibleMask((interruptible) => {
    const scope = Scope.makeUnsafe()
    const around = surroundingsOf(instance, target.launch, route)
    const { startTimeoutMs } = instance.service.policy
    const tooSlow = `it did not answer within ${startTimeoutMs / 1000} s (startTimeoutSeconds)`
    return greetAndList(instance, target, route, around).pipe(
      Scope.provide(scope),
      Effect.timeoutOrElse({ duration: startTimeoutMs, orElse: () => new ConnectError({ message: tooSlow }) }),
      Effect.mapError(
        ({ message, loginRequired }) => new ConnectError({ message: withStderr(message, around), loginRequired }),
      ),
      interruptible,
      Effect.onError(() => {
        instance.lastStderr = around.output.tail() || instance.lastStderr
        instance.retiring++
        return Effect.forkDetach(dispose(instance, scope))
      }),
      Effect.flatMap((started) => publish({ ...started, scope })),
    )
  })

/** Tries a target's connection and then its fallbacks. A start that is interrupted leaves nothing running. */
export const start = Effect.fnUntraced(function* (
  instance: Instance,
  target: Target,
  publish: (started: Started) => Effect.Effect<void>,
): Effect.fn.Return<void, ConnectError> {
  const { starts, signal } = instance.host
  let phase: "queued" | "starting" | "over" = "queued"
  const slot = Effect.andThen(
    Effect.sync(() => ((phase = "starting"), instance.signal.notify())),
    Effect.timeoutOption(
      signal.until(() => phase === "over"),
      START_SLOT_MS,
    ),
  )
  yield* Effect.forkChild(starts.withPermit(slot), { startImmediately: true })

  const errors: Array<ConnectError> = []
  const tryRoutes = Effect.gen(function* () {
    yield* instance.signal.until(() => phase !== "queued")
    target.login = yield* loginIdentity(instance, target.launch)
    for (const route of target.launch.routes) {
      const outcome = yield* Effect.result(startRoute(instance, target, route, publish))
      if (outcome._tag === "Success") return
      errors.push(outcome.failure)
    }
    const message = errors
      .map((error, index) => (index === 0 ? error.message : `fallback ${index}: ${error.message}`))
      .join("; ")
    yield* new ConnectError({ message, loginRequired: errors.every(({ loginRequired }) => loginRequired === true) })
  })
  yield* Effect.ensuring(
    tryRoutes,
    Effect.sync(() => ((phase = "over"), signal.notify())),
  )
})
