import type { StoreEvent } from "@mcpstore/schemas"
import { makeCell } from "./cell.js"
import { send } from "./client.js"

/**
 * Events only say what to read again, so a missed one costs nothing. Calls are left out of the stream and polled for:
 * a busy daemon makes thousands a second, and should not pay for an open tab with each.
 */
export const changes = [
  "configAccepted",
  "configRejected",
  "stateChanged",
  "toolsChanged",
  "alert",
] as const satisfies ReadonlyArray<StoreEvent["type"]>

export type Change = (typeof changes)[number]

const RETRY_MS = 1500

export const connection = makeCell<"connecting" | "live" | "offline">("connecting")

const bus = new EventTarget()

/** Calls back after these changes, and whenever some may have been missed. */
export const onChange = (types: ReadonlyArray<Change>, listener: () => void, signal: AbortSignal): void => {
  for (const type of [...types, "dropped"]) bus.addEventListener(type, listener, { signal })
}

/** Tells every query to read again. */
export const refreshAll = (): void => void bus.dispatchEvent(new Event("dropped"))

const readStream = async (signal: AbortSignal): Promise<void> => {
  const { body } = await send("GET /api/events", { query: { types: changes.join() }, signal })
  if (!body) return
  connection.set("live")
  refreshAll()
  const reader = body.pipeThrough(new TextDecoderStream()).getReader()
  let unfinished = ""
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unfinished + chunk.value).split("\n")
    unfinished = lines.pop() ?? ""
    for (const line of lines) if (line.startsWith("event: ")) bus.dispatchEvent(new Event(line.slice(7)))
  }
}

const keepReading = async (signal: AbortSignal): Promise<void> => {
  while (!signal.aborted) {
    await readStream(signal).catch(() => undefined)
    if (signal.aborted) return
    connection.set("offline")
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS))
  }
}

/** Follows the daemon until the result is called. A hidden tab lets go, as a browser has six connections a host. */
export const followEvents = (): (() => void) => {
  let reading = new AbortController()
  const follow = (): void => {
    reading.abort()
    reading = new AbortController()
    if (!document.hidden) void keepReading(reading.signal)
  }
  follow()
  document.addEventListener("visibilitychange", follow)
  return () => {
    document.removeEventListener("visibilitychange", follow)
    reading.abort()
  }
}
