import type { RegistryService } from "../plugin/Registry.js"
import type { Events } from "../runtime/Events.js"
import type { Fleet } from "../runtime/Fleet.js"
import type { Host } from "../runtime/Host.js"
import type { Reconciler } from "../runtime/Reconciler.js"
import type { Monitors } from "./Monitors.js"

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
