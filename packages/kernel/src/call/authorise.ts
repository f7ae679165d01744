import * as Effect from "effect/Effect"
import { Catalog, type CatalogService } from "../catalog/Catalog.js"
import { toolsOf } from "../catalog/stages.js"
import { noService } from "../config/write/accessEdits.js"
import type { CallError } from "../model/errors.js"
import type { Call, Stage } from "./Call.js"
import { toolGone } from "./lookups.js"

export const notGranted = ({ method, name, service }: Call): CallError =>
  method === "tools/call" ? toolGone(name) : noService(service.name, [])

/** Whether the caller's view, as it is now, still has what the call is for. */
export const isGranted = (catalog: CatalogService, { method, agent, service, target }: Call): boolean => {
  const now = catalog.view(agent).services.get(service.name)
  if (now?.key !== service.key || now.withheld) return false
  return method !== "tools/call" || toolsOf(now).has(target)
}

export const makeAuthorise: Effect.Effect<Stage, never, Catalog> = Effect.map(
  Catalog,
  (catalog) => (next) => (call) => (isGranted(catalog, call) ? next(call) : Effect.fail(notGranted(call))),
)
