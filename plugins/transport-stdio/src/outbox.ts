import type { Writable } from "node:stream"
import type { RequestId } from "@modelcontextprotocol/client"

/** Writes lines to a server's stdin, and keeps track of the requests that it provably never read. */
export interface Outbox {
  /** Lines that are posted in one turn of the event loop share two writes at most. */
  readonly post: (line: string, request: RequestId | undefined) => void
  /** Takes back a request that still waits for the server to read. False if it has been written. */
  readonly withdraw: (request: unknown) => boolean
  /** The size of what waits for the server to read. */
  readonly heldBytes: () => number
  readonly unread: () => ReadonlyArray<RequestId>
}

interface Held {
  readonly bytes: Buffer
  readonly request: RequestId | undefined
}

/** Joining lines past this gains nothing, and what has been written cannot be taken back. */
const BATCH_SIZE = 64 * 1024
/** About what it takes to hold a line, however short. */
const OVERHEAD_BYTES = 256

/** Only Node gives a child a socket for its stdin. On Deno it is a pipe, and a read of it ends the stream. */
const STDIN_IS_SOCKET = process.platform === "linux" && !("deno" in process.versions || "bun" in process.versions)

export const makeOutbox = (stdin: Writable): Outbox => {
  const unread: Array<RequestId | undefined> = []
  /** While the pipe is full, lines wait here and not in the stream. Oldest first, and requests by their id. */
  const held = new Map<unknown, Held>()
  let heldBytes = 0
  let waiting: Array<RequestId | undefined> = []
  let text = ""
  let lastWritten: RequestId | undefined

  const write = (batch: string | Buffer, requests: ReadonlyArray<RequestId | undefined>): void => {
    if (stdin.writable) stdin.write(batch, release)
    // A write that fails on the spot has sent nothing.
    if (stdin.writable) lastWritten = requests.at(-1)
    else unread.push(...requests)
  }

  const flush = (): void => {
    const [batch, requests] = [text, waiting]
    if (requests.length === 0) return
    text = ""
    waiting = []
    write(batch, requests)
  }

  // Requests that arrive on many sockets are posted in callbacks of their own. The first goes at once, so that a lone
  // call waits for nothing, and the others go together when the loop has been round.
  let hasWritten = false
  const flushRest = (): void => {
    hasWritten = false
    flush()
  }
  const flushFirst = (): void => {
    flush()
    if (!hasWritten) setImmediate(flushRest)
    hasWritten = true
  }

  const withdraw = (key: unknown): boolean => {
    const line = held.get(key)
    if (line) heldBytes -= line.bytes.length + OVERHEAD_BYTES
    return held.delete(key)
  }

  const release = (): void => {
    if (held.size === 0 || !stdin.writable || stdin.writableLength > 0) return
    const lines: Array<Held> = []
    const before = heldBytes
    for (const [key, line] of held) {
      lines.push(line)
      withdraw(key)
      if (before - heldBytes >= BATCH_SIZE) break
    }
    write(
      Buffer.concat(lines.map(({ bytes }) => bytes)),
      lines.map(({ request }) => request),
    )
  }

  const post: Outbox["post"] = (line, request) => {
    if (held.size > 0 || stdin.writableLength > 0) {
      // What was posted before must not be overtaken.
      flush()
      const bytes = Buffer.from(line)
      held.set(request ?? bytes, { bytes, request })
      heldBytes += bytes.length + OVERHEAD_BYTES
      return
    }
    text += line
    if (waiting.push(request) === 1 && !hasWritten) process.nextTick(flushFirst)
    if (text.length >= BATCH_SIZE) flush()
  }

  // Reading from our end of its stdin makes Linux report a reset if the server dies with input unread. That proves
  // that it never saw the whole of the last line, so a call made just after a kill is not lost.
  if (STDIN_IS_SOCKET && "_read" in stdin && typeof stdin._read === "function") stdin._read(0)
  stdin.on("error", ({ code, syscall }: NodeJS.ErrnoException) => {
    if (code === "ECONNRESET" && syscall === "read") unread.push(lastWritten)
  })

  return {
    post,
    withdraw,
    heldBytes: () => heldBytes,
    unread: () =>
      [...unread, ...waiting, ...[...held.values()].map(({ request }) => request)].filter((id) => id !== undefined),
  }
}
