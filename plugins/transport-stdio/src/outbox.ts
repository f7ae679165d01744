import type { Writable } from "node:stream"
import type { RequestId } from "@modelcontextprotocol/client"

/** Writes lines to a server's stdin, and keeps track of the requests that it provably never read. */
export interface Outbox {
  /** Lines that are posted in one turn of the event loop share one write. */
  readonly post: (line: string, request: RequestId | undefined) => void
  readonly unread: () => ReadonlyArray<RequestId>
}

/** Joining lines past this gains nothing, and a string cannot grow without end. */
const BATCH_CHARS = 64 * 1024

export const makeOutbox = (stdin: Writable): Outbox => {
  const unread: Array<RequestId | undefined> = []
  let waiting: Array<RequestId | undefined> = []
  let text = ""
  let lastWritten: RequestId | undefined

  const flush = (): void => {
    const [batch, requests] = [text, waiting]
    if (requests.length === 0) return
    text = ""
    waiting = []
    if (stdin.writable) stdin.write(batch)
    // A write that fails on the spot has sent nothing.
    if (stdin.writable) lastWritten = requests.at(-1)
    else unread.push(...requests)
  }

  const post: Outbox["post"] = (line, request) => {
    text += line
    if (waiting.push(request) === 1) process.nextTick(flush)
    if (text.length >= BATCH_CHARS) flush()
  }

  // Reading from our end of its stdin makes Linux report a reset if the server dies with input unread. That proves
  // that it never saw the whole of the last line, so a call made just after a kill is not lost.
  if (process.platform === "linux" && "_read" in stdin && typeof stdin._read === "function") stdin._read(0)
  stdin.on("error", ({ code, syscall }: NodeJS.ErrnoException) => {
    if (code === "ECONNRESET" && syscall === "read") unread.push(lastWritten)
  })

  return { post, unread: () => [...unread, ...waiting].filter((request) => request !== undefined) }
}
