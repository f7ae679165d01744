import { setTimeout } from "node:timers/promises"
import type { EventOf } from "@mcpstore/plugin"
import type { Webhook } from "./rules.js"

export type News = EventOf<"alert" | "approvalRequested">

export interface Courier {
  readonly send: (webhook: Webhook, event: News) => void
  /** Gives what is under way a moment to arrive. */
  readonly close: () => Promise<void>
}

const PAUSES_MS = [0, 500, 5000, 30_000]
const TIMEOUT_MS = 10_000
const LAST_CHANCE_MS = 1500
const QUEUE_LIMIT = 1000

/** Chat tools show `text`, and read `<...>` in it as a mention or link. Servers choose much of the message. */
const plain = (text: string): string => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;")

/** An approval goes without its arguments, which are for the operator and not for a chat room. */
const bodyOf = (news: News): string => {
  const head = { version: 1, time: news.time, tenant: news.tenant }
  if (news.type === "alert")
    return JSON.stringify({ ...head, alert: news.alert, text: plain(`[${news.alert.status}] ${news.alert.message}`) })
  const { id, agent, user, service, tool, message, expiresAt } = news
  const text = `[approval] ${agent ?? "The store"} waits to call ${tool} of ${service}. See \`mcpstore approvals\`.`
  return JSON.stringify({
    ...head,
    approval: { id, agent, user, service, tool, message, expiresAt },
    text: plain(text),
  })
}

const titleOf = (news: News): string =>
  news.type === "alert" ? `the ${news.alert.status} alert ${news.alert.id}` : `the approval ${news.id}`

/** Why the post failed, and whether another try could help. The address is a secret, so no error's text is used. */
const post = async ({ url, headers }: Webhook, body: string, closing: AbortSignal) => {
  try {
    const {
      ok,
      status,
      body: reply,
    } = await fetch(url, {
      method: "POST",
      headers: { "content-type": "application/json", ...headers },
      body,
      redirect: "manual",
      signal: AbortSignal.any([closing, AbortSignal.timeout(TIMEOUT_MS)]),
    })
    await reply?.cancel()
    return ok ? undefined : { why: `it answered ${status}`, passing: status >= 500 || status === 429 }
  } catch {
    return { why: "it could not be reached", passing: true }
  }
}

/** Posts alerts one at a time, so that a resolution never overtakes its firing. */
export const makeCourier = (warn: (message: string) => void): Courier => {
  const closing = new AbortController()
  const { signal } = closing
  let queue: Promise<void> = Promise.resolve()
  let waiting = 0

  const deliver = async (webhook: Webhook, event: News): Promise<void> => {
    let failure: Awaited<ReturnType<typeof post>>
    for (const pause of PAUSES_MS) {
      await setTimeout(pause, undefined, { signal })
      failure = await post(webhook, bodyOf(event), signal)
      if (!failure?.passing) break
    }
    if (failure) warn(`the webhook missed ${titleOf(event)}: ${failure.why}`)
  }

  return {
    send: (webhook, event) => {
      if (waiting >= QUEUE_LIMIT) return warn(`the webhook is ${QUEUE_LIMIT} alerts behind, and misses the next`)
      waiting++
      // Only closing makes a delivery reject.
      queue = queue
        .then(() => deliver(webhook, event))
        .catch(() => undefined)
        .finally(() => waiting--)
    },
    close: async () => {
      await Promise.race([queue, setTimeout(LAST_CHANCE_MS, undefined, { signal })])
      closing.abort()
    },
  }
}
