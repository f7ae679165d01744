import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { StateError } from "./StateStore.js"

export interface TenantChange {
  /** Stands for the tenant's id. It is made of letters, digits and `-`. */
  readonly key: string
  readonly kind: "synced" | "removed"
}

export interface TenantNewsService {
  /** Tells the other replicas. If that fails for now, the news is kept and sent as soon as it can be. */
  readonly announce: (change: TenantChange) => Effect.Effect<void, StateError>
  /** Calls `heard` with what other replicas announce from now on. Of one tenant's changes, only the last must arrive. */
  readonly follow: (heard: (change: TenantChange) => void) => Effect.Effect<void, never, Scope.Scope>
}

/** How replicas learn that a tenant changed on another. A source may provide it. It never carries settings. */
export class TenantNews extends Context.Service<TenantNews, TenantNewsService>()("mcpstore/TenantNews") {}
