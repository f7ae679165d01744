import type { Authorised } from "./credentials.js"
import type { Pause } from "./network/pause.js"
import { requireArrived } from "./network/redirects.js"

/** What a server waits for, and nobody would send again: an answer to its own question, or a cancellation. */
const isOwed = (body: unknown): boolean => {
  const { method }: { method?: unknown } = typeof body === "string" ? JSON.parse(body) : { method: "" }
  return method === undefined || method === "notifications/cancelled"
}

/**
 * The `fetch` for MCP messages. It fails on a 429 and on a redirect that leads nowhere. During a pause a request fails
 * at once, since the store decides whether its caller can wait, and what is owed goes out when the pause is over.
 */
export const heeding =
  ({ fetch }: Authorised, pause: Pause): Authorised["fetch"] =>
  async (target, init = {}, sent) => {
    if (!sent && pause.isOn()) {
      if (init.method === "GET" || isOwed(init.body)) await pause.untilOver(init.signal)
      else pause.requireOver()
    }
    return pause.heed(await requireArrived(await fetch(target, init, sent)))
  }
