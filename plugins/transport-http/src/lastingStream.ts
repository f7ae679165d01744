// The stream on which a legacy server announces changes. The SDK would try it once, and twice more after a break. So
// the SDK is told that there is none, and it is read here for as long as the connection lasts.
import { setTimeout } from "node:timers/promises"
import { exactJson } from "@mcpstore/plugin"
import { type JSONRPCMessage, parseJSONRPCMessage } from "@modelcontextprotocol/client"
import { createParser, type EventSourceMessage } from "eventsource-parser"
import { isEventStream } from "./network/bodies.js"
import { retryAfterMs } from "./network/pause.js"

const FIRST_DELAY_MS = 500
const LONGEST_DELAY_MS = 30_000
const POLL_MS = 1000
/** The least that a server's own `retry` may ask for. */
const SHORTEST_DELAY_MS = 100
/** A stream that lasted this long was a good one, and the next delay is the first again. */
const STEADY_MS = 5000
/** The statuses below 500 that say "not now" and not "no such stream". */
const PASSING: ReadonlySet<number> = new Set([408, 409, 425, 429])

export interface Lasting {
  readonly open: (lastEventId: string | undefined) => Promise<Response>
  /** Aborted when the connection closes. */
  readonly signal: AbortSignal | undefined
  readonly onMessage: (message: JSONRPCMessage) => void
  /** The server may be gone, or have forgotten the session. */
  readonly onTrouble: (error: Error) => void
  /** The stream is open after a time in which announcements were lost. */
  readonly onResumed: () => void
}

/** What the events have said about how to carry on. */
interface Place {
  id: string | undefined
  retryMs: number | undefined
}

const notePlace = (lines: Buffer, place: Place): void => {
  for (const [, field, value = ""] of lines.toString("latin1").matchAll(/^(id|retry): ?(.*)/gm)) {
    if (field === "id") place.id = value || undefined
    else if (/^\d+$/.test(value)) place.retryMs = Math.min(Math.max(Number(value), SHORTEST_DELAY_MS), LONGEST_DELAY_MS)
  }
}

const offersNone = ({ status }: Response): boolean => status === 501 || (status < 500 && !PASSING.has(status))

const deliver = ({ event = "message", data }: EventSourceMessage, { onMessage, onTrouble }: Lasting): void => {
  if (event !== "message" || data === "") return
  try {
    const message = exactJson.parse<JSONRPCMessage>(data)
    // Only checked, since a copy would lose the digits of big integers.
    parseJSONRPCMessage(message)
    onMessage(message)
  } catch (cause) {
    onTrouble(new Error("its event stream held something that is no message", { cause }))
  }
}

/** It rejects when the signal aborts. */
export const followStream = async (lasting: Lasting): Promise<void> => {
  const { open, signal, onTrouble, onResumed } = lasting
  const place: Place = { id: undefined, retryMs: undefined }
  let [attempts, everOpen, missed] = [0, false, false]
  for (;;) {
    const began = performance.now()
    let [askedMs, polling] = [0, false]
    try {
      const response = await open(place.id)
      const { ok, status, headers, body } = response
      if (ok && body && isEventStream(headers.get("content-type"))) {
        everOpen = true
        if (missed) onResumed()
        const [parser, decoder] = [createParser({ onEvent: (event) => deliver(event, lasting) }), new TextDecoder()]
        for await (const chunk of body) {
          const lines = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length)
          notePlace(lines, place)
          parser.feed(decoder.decode(lines, { stream: true }))
        }
        // A server that numbers its events may end a stream when it likes, and replays what follows the last one.
        polling = place.id !== undefined
        if (polling || performance.now() - began >= STEADY_MS) attempts = 0
      } else {
        await body?.cancel()
        if (!everOpen && offersNone(response)) return
        // The server may no longer know the event.
        if (offersNone(response)) place.id = undefined
        askedMs = retryAfterMs(response)
        if (status !== 429) onTrouble(new Error(`its event stream was answered with HTTP ${status}`))
      }
    } catch (cause) {
      if (signal?.aborted) return
      if (performance.now() - began >= STEADY_MS) attempts = 0
      onTrouble(new Error("its event stream broke", { cause }))
    }
    missed = !polling
    const backoffMs = Math.min(FIRST_DELAY_MS * 2 ** attempts++, LONGEST_DELAY_MS)
    const delayMs = polling ? (place.retryMs ?? POLL_MS) : Math.max(backoffMs, askedMs, place.retryMs ?? 0)
    await setTimeout(delayMs, undefined, { signal })
  }
}
