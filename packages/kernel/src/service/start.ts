import * as Deferred from "effect/Deferred"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Fiber from "effect/Fiber"
import * as Scope from "effect/Scope"
import type { Route } from "../config/Desired.js"
import { Events } from "../model/EventBus.js"
import { type Listing, type ListKind, listKinds } from "../model/mcp.js"
import { withStderr } from "../model/sight.js"
import { quote } from "../model/suggest.js"
import { ConnectError } from "../plugin/Transport.js"
import type { Failure } from "../protocol/Channel.js"
import type { ConnectContext, Connection } from "../protocol/Connection.js"
import { fetchListing } from "../protocol/listing.js"
import { Connector } from "./Connector.js"
import type { Instance } from "./Instance.js"
import { RunSettings } from "./RunSettings.js"
import { lastGoodOf, type Started, type StartFailure, type Target } from "./state.js"

/** A start gives up its place after this long, so that slow ones do not keep quick ones waiting. */
const START_SLOT_MS = 500

export const fetchLists = (
  { key, state }: Instance,
  { session, output }: Connection,
  kinds: ReadonlyArray<ListKind>,
): Effect.Effect<Listing, Failure, Events> =>
  Events.use(({ warn }) =>
    fetchListing(session, kinds, state.listing, (message) =>
      warn(output.redact(`Service ${quote(key)}: ${message}`), key),
    ),
  )

const greetAndList = Effect.fnUntraced(function* (
  instance: Instance,
  target: Target,
  route: Route,
  given: ConnectContext,
) {
  const [connector, { monitoring }] = [yield* Connector, yield* RunSettings]
  const connection = yield* connector.connect(route, given)
  // Listening comes first, so that no change falls between the list and the stream.
  yield* Effect.ignore(connection.follow(instance.watchers.uris))
  const { state } = instance
  const known = state.origin === "server" && lastGoodOf(state) === target ? state.listing : undefined
  if (known && !monitoring().updateToolsOnReconnection) return { connection, listing: known }
  connection.notes.stale.clear()
  const listing = yield* Effect.mapError(
    fetchLists(instance, connection, listKinds),
    ({ kind, message }) =>
      new ConnectError({ message: `listing its tools failed: ${message}`, loginRequired: kind === "loginRequired" }),
  )
  return { connection, listing }
})

/** What a failed attempt opened is closed beside the next attempt, and the enclosing scope waits for that. */
const closingOnFailure = Effect.fnUntraced(function* <A, E, R>(attempt: Effect.Effect<A, E, R>) {
  const own = Scope.makeUnsafe()
  const close = Effect.ignoreCause(Scope.close(own, Exit.void))
  let closing: Fiber.Fiber<void> | undefined
  yield* Effect.addFinalizer(() => (closing ? Fiber.await(closing) : close))
  return yield* Effect.onError(Scope.provide(attempt, own), () =>
    Effect.map(Effect.forkDetach(close), (fiber) => {
      closing = fiber
    }),
  )
})

/** Tries a target's connection and then its fallbacks. */
const tryRoutes = Effect.fnUntraced(function* (instance: Instance, target: Target) {
  const connector = yield* Connector
  const login = yield* connector.loginOf(instance, target.launch)
  const causes: Array<string> = []
  let stderr = ""
  let loginRequired = true
  for (const [index, route] of target.launch.routes.entries()) {
    const given = connector.contextFor(instance, target.launch, route)
    const { startTimeoutMs } = instance.state.service.policy
    const tooSlow = `it did not answer within ${startTimeoutMs / 1000} s (startTimeoutSeconds)`
    const outcome = yield* greetAndList(instance, target, route, given).pipe(
      Effect.timeoutOrElse({ duration: startTimeoutMs, orElse: () => new ConnectError({ message: tooSlow }) }),
      closingOnFailure,
      Effect.result,
    )
    if (outcome._tag === "Success") return { ...outcome.success, login }
    causes.push((index === 0 ? "" : `fallback ${index}: `) + given.output.redact(outcome.failure.message))
    stderr = [stderr, given.output.tail()].filter(Boolean).join("\n")
    loginRequired &&= outcome.failure.loginRequired === true
  }
  return yield* Effect.fail<StartFailure>({
    error: withStderr(causes.join("; "), stderr),
    stderr,
    loginRequired,
    login,
  })
})

/** Starts a target when its turn comes. Closing the scope ends whatever was started. */
export const start = Effect.fnUntraced(function* (
  instance: Instance,
  target: Target,
): Effect.fn.Return<Started, StartFailure, Connector | RunSettings | Events | Scope.Scope> {
  const { starts } = yield* Connector
  const turn = Deferred.makeUnsafe<void>()
  const slot = starts.withPermit(Effect.andThen(Deferred.succeed(turn, undefined), Effect.sleep(START_SLOT_MS)))
  const holding = yield* Effect.forkChild(slot, { startImmediately: true })
  return yield* Effect.ensuring(
    Effect.andThen(Deferred.await(turn), tryRoutes(instance, target)),
    Effect.sync(() => holding.interruptUnsafe()),
  )
})
