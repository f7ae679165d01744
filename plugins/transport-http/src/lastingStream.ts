// The stream on which a legacy server announces changes. The SDK would try it once, and twice more after a break. So
// the SDK is given one stream that never ends, and the real one is opened again behind it.
import { setTimeout } from "node:timers/promises"
import { isEventStream, streamOf } from "./network/bodies.js"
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
/** Ends whatever event a broken stream left unfinished. */
const BLANK_LINE = Buffer.from("\n\n")

export interface Lasting {
  readonly open: (lastEventId: string | undefined) => Promise<Response>
  /** Aborted when the connection closes. */
  readonly signal: AbortSignal | undefined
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

async function* events({ open, signal, onTrouble, onResumed }: Lasting): AsyncGenerator<Buffer> {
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
        for await (const chunk of body) {
          const lines = Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length)
          notePlace(lines, place)
          yield lines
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
    yield BLANK_LINE
    const backoffMs = Math.min(FIRST_DELAY_MS * 2 ** attempts++, LONGEST_DELAY_MS)
    const delayMs = polling ? (place.retryMs ?? POLL_MS) : Math.max(backoffMs, askedMs, place.retryMs ?? 0)
    await setTimeout(delayMs, undefined, { signal })
  }
}

/** If the server offers no stream, this one stays silent, since the SDK would ask again for one that ended. */
async function* endless(lasting: Lasting): AsyncGenerator<Buffer> {
  yield* events(lasting)
  await new Promise(() => undefined)
}

export const lastingStream = (lasting: Lasting): Response => new Response(streamOf(endless(lasting), () => undefined))
