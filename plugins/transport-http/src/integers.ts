// The SDK's transports read and write JSON themselves, so a big integer passes through them as a marked string.
import { exactJson } from "@mcpstore/plugin"
import type { FetchLike, Transport } from "@modelcontextprotocol/client"
import { withChangedBody } from "./network/bodies.js"

const LONG_INTEGER = /[\s:,[]-?\d{16}/

/** Changes a text in pieces of whole lines. */
async function* byLines(
  chunks: AsyncIterable<Uint8Array>,
  change: (lines: string) => string,
): AsyncGenerator<Uint8Array> {
  const changed = (parts: ReadonlyArray<Uint8Array>): Buffer => {
    const bytes = Buffer.concat(parts)
    // Latin-1 gives every byte back as it came.
    const text = bytes.toString("latin1")
    return LONG_INTEGER.test(text) ? Buffer.from(change(text), "latin1") : bytes
  }
  let partial: Array<Uint8Array> = []
  for await (const chunk of chunks) {
    const end = Math.max(chunk.lastIndexOf(10), chunk.lastIndexOf(13)) + 1
    if (end > 0) {
      yield changed([...partial, chunk.subarray(0, end)])
      partial = []
    }
    if (end < chunk.length) partial.push(chunk.subarray(end))
  }
  if (partial.length > 0) yield changed(partial)
}

/** An event's id and the old transport's endpoint are not JSON, and may be long numbers or hold them. */
const markEvents = (lines: string): string => lines.replace(/^data: ?[\s{["].*$/gm, exactJson.markText)

const withMarks = (response: Response, onMarks: () => void): Response => {
  const type = response.headers.get("content-type")?.toLowerCase() ?? ""
  const change = type.startsWith("text/event-stream") ? markEvents : type.includes("json") && exactJson.markText
  if (!response.ok || !change) return response
  return withChangedBody(response, (chunks) =>
    byLines(chunks, (lines) => {
      onMarks()
      return change(lines)
    }),
  )
}

/** The transport that `make` builds on `fetch`, whose messages keep the digits of big integers both ways. */
export const withExactIntegers = <T extends Transport>(fetch: FetchLike, make: (fetch: FetchLike) => T): T => {
  let marked = false
  const transport = make(async (target, init) => {
    const exact = typeof init?.body === "string" ? { ...init, body: exactJson.unmarkText(init.body) } : init
    return withMarks(await fetch(target, exact), () => {
      marked = true
    })
  })

  const send = transport.send.bind(transport)
  transport.send = async (message, options) => send(exactJson.mark(message), options)

  let listener: Transport["onmessage"]
  return Object.defineProperty(transport, "onmessage", {
    get: () => listener,
    set: (given: Transport["onmessage"]) => {
      listener = (message, extra) => {
        if (marked) exactJson.unmark(message)
        given?.(message, extra)
      }
    },
  })
}
