import { Catalog, Events } from "@mcpstore/kernel"
import * as Context from "effect/Context"
import { isExpected } from "./problems.js"
import type { Served } from "./Route.js"
import type { Admit, Holder } from "./tokens.js"

/** `route` must be one of the daemon's own patterns: nothing that the request wrote is recorded. */
export type NoteTurnedAway = (error: unknown, authorization: string | undefined, route: string) => void

/** A `CallDenied` is a 403 too, and the store has told of that itself. */
const statuses = new Map([
  ["Unauthorized", 401],
  ["Forbidden", 403],
  ["NotPermitted", 403],
  ["ReadOnly", 403],
])

/** Emits `callDenied` for each 401 and 403 of the daemon's own. */
export const makeTurnedAway = ({ services }: Served, admit: Admit): NoteTurnedAway => {
  const [catalog, { emit }] = [Context.get(services, Catalog), Context.get(services, Events)]

  const holderOf = (authorization: string = ""): Holder | undefined => {
    try {
      return admit(authorization, "viewer", undefined).holder
    } catch (error) {
      if (!isExpected(error) || error.code !== "Forbidden") return undefined
      // The token is known to be an agent's, so the time that this takes gives nothing away.
      const token = authorization.replace(/^Bearer/i, "").trim()
      const agent = catalog.desired().settings.tokens.find(({ secret }) => secret.trim() === token)?.agent
      return agent === undefined ? undefined : { role: "agent", agent }
    }
  }

  return (error, authorization, route) => {
    const status = isExpected(error) ? statuses.get(error.code) : undefined
    if (!isExpected(error) || status === undefined) return
    const holder = status === 403 ? holderOf(authorization) : undefined
    emit({
      type: "callDenied",
      ...(holder?.role === "agent" && { agent: holder.agent }),
      method: "http",
      tool: route,
      kind: status === 401 ? "unauthorized" : "forbidden",
      reason:
        holder && holder.role !== "agent" ? `${error.message} The token was the ${holder.role}'s.` : error.message,
    })
  }
}
