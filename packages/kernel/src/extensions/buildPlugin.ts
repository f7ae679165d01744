import * as Cause from "effect/Cause"
import type * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Fiber from "effect/Fiber"
import * as Layer from "effect/Layer"
import * as Scope from "effect/Scope"
import { messageOf, PluginError } from "../model/errors.js"
import { quote } from "../model/suggest.js"
import { Origin, type Plugin, providedBy, type Registry } from "../plugin/Registry.js"

const LOAD_SECONDS = 10
const UNLOAD_SECONDS = 5

/** Waits for a stranger's code, but not for ever: it may hang where it cannot be interrupted. */
const bounded = <A, E, R, E2>(
  work: Effect.Effect<A, E, R>,
  seconds: number,
  late: Effect.Effect<A, E2>,
): Effect.Effect<A, E | E2, R> =>
  Effect.acquireUseRelease(
    Effect.forkDetach(work, { startImmediately: true }),
    (fiber) => Effect.timeoutOrElse(Fiber.join(fiber), { duration: seconds * 1000, orElse: () => late }),
    (fiber) => Effect.sync(() => fiber.interruptUnsafe()),
  )

/**
 * Imports and builds a plugin that is known by name, for as long as the scope lives. Whatever it does, both the
 * loading and the unloading end in bounded time, and a failure names it. It gives the services that the plugin provides.
 */
export const buildPlugin = Effect.fnUntraced(function* (
  specifier: string,
  importing: () => Promise<Plugin<unknown>>,
): Effect.fn.Return<Context.Context<never>, PluginError, Registry | Scope.Scope> {
  const scope = yield* Effect.acquireRelease(Scope.make(), (own) =>
    bounded(Effect.ignoreCause(Scope.close(own, Exit.void)), UNLOAD_SECONDS, Effect.void),
  )
  const building = Effect.flatMap(Effect.promise(importing), (plugin) =>
    Layer.buildWithScope(Layer.fresh(plugin), scope),
  )
  return yield* bounded(
    Effect.map(building, providedBy),
    LOAD_SECONDS,
    Effect.fail(`it did not load within ${LOAD_SECONDS} s`),
  ).pipe(
    Effect.provideService(Origin, specifier),
    Effect.catchCause(
      (cause) =>
        new PluginError({ message: `The plugin ${quote(specifier)} failed: ${messageOf(Cause.squash(cause))}` }),
    ),
  )
})
