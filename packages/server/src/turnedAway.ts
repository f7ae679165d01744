import type { EventBus } from "@mcpstore/kernel"
import { isExpected } from "./problems.js"
import { Forbidden } from "./tokens.js"

/** A `CallDenied` is a 403 too, and the store has told of that itself. */
const FORBIDDEN = ["Forbidden", "NotPermitted", "ReadOnly"]

/** Emits `callDenied` for a 401 or 403. `route` is one of the daemon's own patterns: nothing that the request wrote is recorded. */
export const noteTurnedAway = ({ emit }: EventBus, error: unknown, route: string): void => {
  if (!isExpected(error) || (error.code !== "Unauthorized" && !FORBIDDEN.includes(error.code))) return
  const { role, agent, user } = error instanceof Forbidden ? error.holder : {}
  emit({
    type: "callDenied",
    ...(agent !== undefined && { agent }),
    ...(user !== undefined && { user }),
    method: "http",
    tool: route,
    kind: error.code === "Unauthorized" ? "unauthorized" : "forbidden",
    reason: role === "viewer" ? `${error.message} The token was a viewer's.` : error.message,
  })
}
