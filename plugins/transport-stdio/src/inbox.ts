import type { Readable } from "node:stream"
import { type LineHandlers, makeLineReader } from "./lines.js"

/** What a line was. The host's time goes to awaited lines without limit, and to the others within a share. */
export type LineKind = "awaited" | "notification" | "noise"

export interface InboxHandlers extends Pick<LineHandlers, "onTooLong"> {
  readonly onLine: (line: string) => LineKind
  /** In a flood of noise, a place in the next line that is worth reading, or -1. */
  readonly nextOfInterest: (chunk: Buffer, from: number) => number
}

export interface Inbox {
  /** Reads on without rests, so that a server's last words arrive in time. */
  readonly hurry: () => void
  /** Gives out a last line that has no newline, and ignores what follows. */
  readonly close: () => void
}

/** Far more than the store logs, so no line that is skipped would have been shown. */
const FLOOD_LINES_PER_SECOND = 1000
/** The most work between two chances for everybody else. */
const SLICE_MS = 1
/** About what the read itself costs, which happens before the clock starts. */
const READ_MS = 0.1
/** A flood rests this many times as long as it took. The pipe fills meanwhile, which slows the server alone. */
const REST_FACTOR = 20
const LONGEST_REST_MS = 200

/** Reads the lines of one of a server's pipes, in such a way that a flood on it delays nobody else. */
export const makeInbox = (pipe: Readable, limit: number, handlers: InboxHandlers): Inbox => {
  let seen = { awaited: 0, notification: 0, noise: 0 }
  let second = { start: -Infinity, noise: 0 }
  let spentMs = 0
  let pace: "fair" | "hurried" | "closed" = "fair"

  const flooded = (): boolean => second.noise + seen.noise > FLOOD_LINES_PER_SECOND

  const lines = makeLineReader(limit, {
    onLine: (line) => {
      const kind = line === "" ? "noise" : handlers.onLine(line)
      seen[kind]++
    },
    onTooLong: handlers.onTooLong,
    skip: (chunk, from) => {
      if (!flooded()) return from
      const place = handlers.nextOfInterest(chunk, from)
      return Math.max(from, chunk.lastIndexOf("\n", place) + 1)
    },
  })

  const rest = (): void => {
    const resume = (): void => void pipe.resume()
    pipe.pause()
    if (seen.noise > 0 && flooded()) setTimeout(resume, Math.min(spentMs * REST_FACTOR, LONGEST_REST_MS))
    else setImmediate(resume)
    spentMs = 0
  }

  pipe.on("data", (chunk: Buffer) => {
    if (pace === "closed") return
    const began = performance.now()
    second.noise += seen.noise
    if (began - second.start >= 1000) second = { start: began, noise: 0 }
    seen = { awaited: 0, notification: 0, noise: 0 }
    lines.push(chunk)
    if (pace !== "fair" || seen.awaited > 0 || seen.notification + seen.noise === 0) return
    spentMs += performance.now() - began + READ_MS
    if (spentMs >= SLICE_MS) rest()
  })

  return {
    hurry: () => {
      if (pace === "fair") pace = "hurried"
      pipe.resume()
    },
    close: () => {
      pace = "closed"
      lines.flush()
    },
  }
}
