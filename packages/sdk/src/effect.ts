// The store for Effect programs. It is published as `mcpstore/effect`.
import { Store, type StoreService } from "@mcpstore/kernel"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type * as Scope from "effect/Scope"
import { assemble, type SetupError } from "./assemble.js"
import type { StoreOptions } from "./options.js"
import type { Needs, PluginList, WithPlugins } from "./plugins.js"

export { Store, type StoreContext, type StoreService } from "@mcpstore/kernel"
export type { SetupError } from "./assemble.js"
export type { StoreOptions } from "./options.js"

/** A store that runs until the scope closes. What its plugins and source need becomes its own requirement. */
export function make<const List extends PluginList, R = never>(
  options: WithPlugins<StoreOptions<R>, List>,
): Effect.Effect<StoreService, SetupError, R | Needs<List> | Scope.Scope>
export function make<R = never>(options?: StoreOptions<R>): Effect.Effect<StoreService, SetupError, R | Scope.Scope>
export function make<R>(options: StoreOptions<R> = {}): Effect.Effect<StoreService, SetupError, R | Scope.Scope> {
  return Effect.map(assemble(options), ({ store }) => store)
}

/**
 * Provides `Store`.
 *
 * ```ts
 * Store.use((store) => store.forAgent("research").callTool("calc_add", { a: 1, b: 2 })).pipe(
 *   Effect.provide(layer({ config: "mcp.json" })),
 * )
 * ```
 */
export function layer<const List extends PluginList, R = never>(
  options: WithPlugins<StoreOptions<R>, List>,
): Layer.Layer<Store, SetupError, Exclude<R | Needs<List>, Scope.Scope>>
export function layer<R = never>(options?: StoreOptions<R>): Layer.Layer<Store, SetupError, Exclude<R, Scope.Scope>>
export function layer<R>(options: StoreOptions<R> = {}): Layer.Layer<Store, SetupError, Exclude<R, Scope.Scope>> {
  return Layer.effect(Store, make(options))
}
