import type { RegistryService } from "../plugin/Registry.js"
import type { Events } from "../model/EventBus.js"
import type { Fleet } from "../service/Fleet.js"
import type { Host } from "../runtime/Host.js"
import type { Reconciler } from "../reconcile/Reconciler.js"
import type { Monitors } from "../extensions/Monitors.js"

/** The running parts of one store, which its contexts read and drive. */
export interface Kernel {
  readonly host: Host
  readonly fleet: Fleet
  readonly reconciler: Reconciler
  readonly registry: RegistryService
  readonly events: Events
  readonly monitors: Monitors
  /** Why the config cannot be written, if that is so. */
  readonly readOnly: () => string | undefined
}
