import * as Effect from "effect/Effect"
import { Catalog } from "../catalog/Catalog.js"
import { idleNames } from "../config/rules/idleNames.js"
import { type Diagnostic, formatDiagnostic } from "../model/diagnostic.js"
import { Events } from "../model/EventBus.js"
import type { Listing } from "../model/mcp.js"
import { Reconciler } from "../reconcile/Reconciler.js"
import { Fleet } from "../service/Fleet.js"

/** Gives the names in the config that match nothing in the lists of unlocked servers, and warns of each once. */
export const makeLiveNames = Effect.gen(function* () {
  const [catalog, fleet, reconciler, { warn }] = [yield* Catalog, yield* Fleet, yield* Reconciler, yield* Events]

  const listingOf = (key: string): Listing | undefined => {
    const state = fleet.find(key, undefined)?.state
    // The lists of a server that is being replaced say nothing of the names meant for the next.
    const outgoing = state?.phase.type === "serving" && state.phase.serving.target !== state.target
    return state?.service.lock || state?.service.disabled || outgoing ? undefined : state?.listing
  }
  const look = (): ReadonlyArray<Diagnostic> => {
    const { documents, desired } = reconciler.accepted()
    return idleNames(documents, desired, listingOf)
  }
  const review = (): void => {
    for (const diagnostic of look()) warn(formatDiagnostic(diagnostic))
  }
  yield* Effect.acquireRelease(
    Effect.sync(() => catalog.subscribe(review)),
    (unsubscribe) => Effect.sync(unsubscribe),
  )
  return look
})
