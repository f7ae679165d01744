import { driftOf, entryOf, Fleet, type Lockable, offeredIn, portableFor, quote } from "@mcpstore/kernel"
import type { DriftDiff } from "@mcpstore/schemas"
import { describeChanges, lockChanges } from "@mcpstore/sdk/internal"
import * as Effect from "effect/Effect"
import { Refusal } from "./problems.js"
import type { Asked } from "./Route.js"

/** How a server differs from its lock, in the lines that `mcpstore lock` would print. */
export const driftDiff = Effect.fnUntraced(function* ({
  name,
  view,
}: Asked): Effect.fn.Return<DriftDiff, never, Fleet> {
  if (!view.getService(name)) throw new Refusal("NotFound", `There is no service ${quote(name)}.`)
  const state = (yield* Fleet).all(name).find((instance) => driftOf(instance.state))?.state
  const [drift, entry] = [state && driftOf(state), state?.service.lock?.entry]
  if (!state || !drift || !entry) return { service: name, lines: [] }

  const locked = offeredIn(entry, true)
  const { listing, instructions = locked.instructions } = state.failure?.offered ?? state
  const live: Lockable = { tools: listing?.tools ?? [], prompts: listing?.prompts ?? [], instructions }
  const now = entryOf(live, live, portableFor(state.target?.launch))
  const drifted = new Set(
    [drift, drift.prompts].flatMap((each) => (each ? [...each.added, ...each.changed, ...each.removed] : [])),
  )
  const changes = lockChanges(new Map([[name, { ...locked, interactive: undefined }]]), new Map([[name, now]])).filter(
    (change) => (change.kind === "instructions" ? drift.instructions : drifted.has(change.name)),
  )
  return { service: name, lines: describeChanges(changes) }
})
