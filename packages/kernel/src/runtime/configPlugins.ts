import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Fiber from "effect/Fiber"
import * as Layer from "effect/Layer"
import * as Scope from "effect/Scope"
import type { Desired, PluginRequest } from "../config/Desired.js"
import { messageOf } from "../model/errors.js"
import { canonicalText } from "../model/json.js"
import { redactor } from "../model/secrets.js"
import { quote } from "../model/suggest.js"
import { Origin, type Plugin, Registry } from "../plugin/Registry.js"

/** Finds the package or file that a config names, and makes its plugin from the options. */
export type ImportPlugin = (specifier: string, options: unknown, baseDir: string) => Promise<Plugin<unknown>>

/** The plugins that `mcpstore.plugins` asks for, each in a scope of its own. */
export interface ConfigPlugins {
  /** Begins to load what is new and unloads what is gone. */
  readonly sync: (desired: Desired) => Effect.Effect<void>
  /** Completes once each has loaded or failed. */
  readonly settled: Effect.Effect<void>
  readonly problemOf: (request: PluginRequest) => string | undefined
}

interface Loaded {
  readonly scope: Scope.Closeable
  readonly loading: Fiber.Fiber<void>
}

const LOAD_TIMEOUT_SECONDS = 10

const idOf = ({ specifier, options }: PluginRequest): string => canonicalText([specifier, options])

export const makeConfigPlugins = Effect.fnUntraced(function* (
  importPlugin: ImportPlugin | undefined,
  onSettled: () => void,
): Effect.fn.Return<ConfigPlugins, never, Registry | Scope.Scope> {
  const [registry, parent] = [yield* Registry, yield* Effect.scope]
  const loaded = new Map<string, Loaded>()
  const problems = new Map<string, string>()

  const unload = ({ scope }: Pick<Loaded, "scope">): Effect.Effect<void> =>
    Effect.asVoid(
      Effect.timeoutOption(
        Effect.flatMap(Effect.forkDetach(Scope.close(scope, Exit.void)), Fiber.await),
        LOAD_TIMEOUT_SECONDS * 1000,
      ),
    )

  const load = (
    request: PluginRequest,
    desired: Desired,
    scope: Scope.Closeable,
    using: ImportPlugin,
  ): Effect.Effect<void> =>
    Effect.tryPromise({
      try: () => using(request.specifier, request.options, desired.baseDir),
      catch: (error) => error,
    }).pipe(
      Effect.flatMap((plugin) => Layer.buildWithScope(Layer.fresh(plugin), Scope.forkUnsafe(scope))),
      Effect.provideService(Registry, registry),
      Effect.provideService(Origin, request.specifier),
      Effect.timeoutOrElse({
        duration: LOAD_TIMEOUT_SECONDS * 1000,
        orElse: () => Effect.fail(`it did not load within ${LOAD_TIMEOUT_SECONDS} s`),
      }),
      Effect.catchCause((cause) => {
        const reason = redactor(desired.settings.secrets)(messageOf(Cause.squash(cause)))
        problems.set(idOf(request), `The plugin ${quote(request.specifier)} failed: ${reason}`)
        return unload({ scope })
      }),
      Effect.map(onSettled),
    )

  const sync = Effect.fnUntraced(function* (desired: Desired) {
    if (!importPlugin) return
    const wanted = new Map(desired.settings.plugins.map((request) => [idOf(request), request]))
    const gone = [...loaded].filter(([id]) => !wanted.has(id))
    for (const [id] of gone) {
      loaded.delete(id)
      problems.delete(id)
    }
    // A plugin with new options registers the same name, so the old one goes first.
    const unloading = yield* Effect.forkIn(
      Effect.forEach(gone, ([, old]) => Effect.andThen(Fiber.interrupt(old.loading), unload(old)), {
        concurrency: "unbounded",
      }),
      parent,
    )
    for (const [id, request] of wanted) {
      if (loaded.has(id)) continue
      const scope = Scope.forkUnsafe(parent)
      const loading = yield* Effect.forkIn(
        Effect.andThen(Fiber.await(unloading), load(request, desired, scope, importPlugin)),
        parent,
      )
      loaded.set(id, { scope, loading })
    }
  })

  return {
    sync,
    settled: Effect.suspend(() => Effect.asVoid(Fiber.awaitAll([...loaded.values()].map(({ loading }) => loading)))),
    problemOf: (request) => problems.get(idOf(request)),
  }
})
