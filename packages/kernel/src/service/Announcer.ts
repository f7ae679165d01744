import type { CatalogService } from "../catalog/Catalog.js"
import type { EventBus } from "../model/EventBus.js"
import { listKinds } from "../model/mcp.js"
import type { Signal } from "../model/Signal.js"
import type { Seen } from "./state.js"

export interface About {
  readonly service: string
  readonly agent?: string
}

export interface Audience {
  readonly catalog: CatalogService
  readonly events: EventBus
  /** Notified after any change to any service. */
  readonly anyChange: Signal
}

type Announced = Pick<Seen, "health" | "listing" | "listed" | "trouble">

/**
 * Makes the function that tells the catalog and the listeners how one instance's state differs from the last time.
 * Every list enters the catalog here, whether from a start, a refresh, the cache or the shared instance.
 */
export const makeAnnouncer = (
  { catalog, events }: Audience,
  about: About,
  initial: Announced,
): ((state: Seen) => void) => {
  let { health, listing, listed, trouble } = initial

  const announceHealth = (next: Announced["health"]): void => {
    const { state: to, reason, error } = next
    if (to !== health.state || reason !== health.reason)
      events.emit({
        type: "stateChanged",
        ...about,
        from: health.state,
        to,
        ...(reason && { reason }),
        ...(error && { error }),
      })
    health = next
  }

  const publishListing = (next: Announced): void => {
    if (next.listing === listing && next.listed === listed) return
    const [before, after] = [listed ? listing : undefined, next.listed ? next.listing : undefined]
    listing = next.listing
    listed = next.listed
    catalog.setOffer(about.service, about.agent, { listing, listed })
    const lists = listKinds.filter(
      (kind) => before?.[kind] !== after?.[kind] && (before?.[kind].length || after?.[kind].length),
    )
    if (lists.length > 0) events.emit({ type: "toolsChanged", ...about, toolCount: after?.tools.length ?? 0, lists })
  }

  const announceTrouble = (next: Announced["trouble"]): void => {
    if (next?.reason !== trouble?.reason)
      events.emit({ type: "troubleChanged", ...about, state: health.state, ...(next && { trouble: next }) })
    trouble = next
  }

  return (state) => {
    announceHealth(state.health)
    publishListing(state)
    announceTrouble(state.trouble)
  }
}
