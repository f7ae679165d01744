import type * as Semaphore from "effect/Semaphore"
import type { Catalog } from "../catalog/Catalog.js"
import type { Happening } from "../model/events.js"
import type { InputHandlers } from "../model/mcp.js"
import type { Monitoring } from "../model/settings.js"
import type { StateStoreService } from "../plugin/StateStore.js"
import type { AuthHook } from "../plugin/Transport.js"
import type { Deadline } from "../call/Deadlines.js"
import type { Signal } from "../model/Signal.js"
import type { ToolCache } from "../service/ToolCache.js"

/** What the services of one store share. */
export interface Host {
  readonly tenant: string | undefined
  readonly auth: AuthHook | undefined
  readonly inputs: InputHandlers
  readonly relay: boolean
  /** Start nothing until something needs it. */
  readonly onDemand: boolean
  readonly catalog: Catalog
  readonly cache: ToolCache
  readonly state: StateStoreService
  /** Bounds how many servers are started at once. */
  readonly starts: Semaphore.Semaphore
  /** Notified after any change to any service. */
  readonly signal: Signal
  readonly monitoring: () => Monitoring
  readonly now: () => number
  readonly deadline: Deadline
  readonly emit: (happening: Happening) => void
  /** The same message is reported once. */
  readonly warn: (message: string, service?: string) => void
}
