import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { Tool } from "../model/mcp.js"
import { type Plugin, type Registrable, registering } from "./Registry.js"

export interface Search {
  readonly query: string
  /** All that the caller may find. It is the same array for all who see the same, so an index can be kept in a WeakMap. */
  readonly tools: ReadonlyArray<Tool>
  readonly limit: number
}

/** The names of the best tools, best first. */
type Ranked = ReadonlyArray<string>

/** Orders tools for a query. The last one registered is asked, and `next` is the one before it, down to ours. */
export interface Ranking extends Registrable {
  /** If it fails or is slow, `next` answers in its place. */
  readonly rank: (search: Search, next: (search: Search) => Effect.Effect<Ranked>) => Effect.Effect<Ranked, unknown>
}

export const Ranking = {
  layer: <E, R>(build: Effect.Effect<Ranking, E, R>): Plugin<E, Exclude<R, Scope.Scope>> =>
    registering("ranking", build),
}

export interface RankingDefinition extends Registrable {
  readonly rank: (
    search: Search & { readonly signal: AbortSignal },
    next: (search: Search) => Promise<Ranked>,
  ) => Ranked | Promise<Ranked>
}

/** A ranking written with Promises. */
export const defineRanking = ({ rank, ...rest }: RankingDefinition): Plugin =>
  Ranking.layer(
    Effect.succeed<Ranking>({
      ...rest,
      rank: (search, next) =>
        Effect.promise(async (signal) => rank({ ...search, signal }, (passed) => Effect.runPromise(next(passed)))),
    }),
  )
