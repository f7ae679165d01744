import type { StoreEvent } from "@mcpstore/schemas"
import { makeCell } from "./cell.js"
import { asFailure, send } from "./client.js"

/**
 * Events only say what to read again, so a missed one costs nothing. Calls are left out of the stream and polled for:
 * a busy daemon makes thousands a second, and should not pay for an open tab with each.
 */
export const changes = [
  "configAccepted",
  "configRejected",
  "stateChanged",
  "troubleChanged",
  "toolsChanged",
  "toolsDrifted",
  "approvalRequested",
  "approvalDecided",
  "alert",
] as const satisfies ReadonlyArray<StoreEvent["type"]>

export type Change = (typeof changes)[number]

const RETRY_MS = 1500

/** A daemon that is frozen or cut off closes no connection. It shows only in a request that goes unanswered. */
const PATIENCE_MS = 3000
const GIVE_UP_MS = 15_000

type Link = "connecting" | "live" | "stopping" | "offline"

export const connection = makeCell<Link>("connecting")

let stream: Link = "connecting"
let isAnswering = true

const setStream = (link: Link): void => {
  stream = link
  connection.set(isAnswering || link === "stopping" ? link : "offline")
}

const bus = new EventTarget()

/** Calls back after these changes, and whenever some may have been missed. */
export const onChange = (types: ReadonlyArray<Change>, listener: () => void, signal: AbortSignal): void => {
  for (const type of [...types, "dropped"]) bus.addEventListener(type, listener, { signal })
}

/** Tells every query to read again. */
export const refreshAll = (): void => void bus.dispatchEvent(new Event("dropped"))

const setAnswering = (answers: boolean): void => {
  const isBack = answers && !isAnswering
  isAnswering = answers
  setStream(stream)
  // The stream may have died unnoticed with the network.
  if (isBack) bus.dispatchEvent(new Event("back"))
}

/** Makes a request that is also the test of whether the daemon is there. */
export const asPulse = async <A>(read: (signal: AbortSignal) => Promise<A>, signal: AbortSignal): Promise<A> => {
  const timer = setTimeout(() => setAnswering(false), PATIENCE_MS)
  try {
    const reply = await read(AbortSignal.any([signal, AbortSignal.timeout(GIVE_UP_MS)]))
    setAnswering(true)
    return reply
  } catch (error) {
    if (asFailure(error).code === "Offline") setAnswering(false)
    throw error
  } finally {
    clearTimeout(timer)
  }
}

const readStream = async (signal: AbortSignal): Promise<void> => {
  const { body } = await send("GET /api/events", { query: { types: changes.join() }, signal })
  if (!body) return
  setStream("live")
  refreshAll()
  const reader = body.pipeThrough(new TextDecoderStream()).getReader()
  let unfinished = ""
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unfinished + chunk.value).split("\n")
    unfinished = lines.pop() ?? ""
    for (const line of lines) if (line.startsWith("event: ")) bus.dispatchEvent(new Event(line.slice(7)))
    if (lines.includes(": stopping")) setStream("stopping")
  }
}

const keepReading = async (signal: AbortSignal): Promise<void> => {
  while (!signal.aborted) {
    await readStream(signal).catch(() => undefined)
    if (signal.aborted) return
    setStream("offline")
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
  bus.addEventListener("back", follow)
  return () => {
    document.removeEventListener("visibilitychange", follow)
    bus.removeEventListener("back", follow)
    reading.abort()
  }
}
