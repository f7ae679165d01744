import type { IncomingHttpHeaders } from "node:http"
import { limits } from "@mcpstore/plugin"
import { decoded } from "./decode.js"
import { RequestTooLarge } from "./errors.js"

const NEWLINE = 10
const BODILESS: ReadonlySet<number> = new Set([204, 205, 304])

const tooLarge = (limit: number): string => `larger than the limit of ${limit / 2 ** 20} MB`

/** What stands in for an answer past the limit, so that its call fails and says why. */
const refusalFor = (sent: string | undefined, events: boolean, limit: number): Buffer => {
  const { id }: { id?: unknown } = sent?.startsWith("{") ? JSON.parse(sent) : {}
  if (id === undefined) throw new Error(`a message is ${tooLarge(limit)}`)
  const answer = JSON.stringify({
    jsonrpc: "2.0",
    id,
    error: { code: -32603, message: `The answer is ${tooLarge(limit)}.` },
  })
  return Buffer.from(events ? `\n\ndata: ${answer}\n\n` : answer)
}

/** Passes a body on whole, or a stream of events in whole lines, so that its reader never rescans a partial message. */
async function* bounded(
  body: AsyncIterable<Buffer>,
  sent: string | undefined,
  events: boolean,
  limit: number,
): AsyncGenerator<Buffer> {
  let [held, size]: [Array<Buffer>, number] = [[], 0]
  for await (const chunk of body) {
    const end = events ? chunk.lastIndexOf(NEWLINE) + 1 : 0
    size += chunk.length
    if (size > limit) return yield refusalFor(sent, events, limit)
    if (end > 0) {
      const lines = Buffer.concat([...held, chunk.subarray(0, end)])
      yield lines
      held = []
      // A blank line ends an event. Counting on past any other keeps an endless event within the limit too.
      if (lines.length <= 2 || lines.includes("\n\n") || lines.includes("\n\r\n")) size = chunk.length - end
    }
    held.push(chunk.subarray(end))
  }
  yield Buffer.concat(held)
}

const streamOf = (chunks: AsyncGenerator<Uint8Array>, cancel: () => void): ReadableStream<Uint8Array> =>
  new ReadableStream({
    pull: async (controller) => {
      const next = await chunks.next().catch((error: unknown) => {
        cancel()
        throw error
      })
      if (!next.done) return controller.enqueue(next.value)
      // The chunks end before the body does when it is past the limit.
      cancel()
      controller.close()
    },
    cancel,
  })

/** A response whose body passes through `change`. A `TransformStream` takes three times the memory to set up. */
export const withChangedBody = (
  response: Response,
  change: (chunks: AsyncIterable<Uint8Array>) => AsyncGenerator<Uint8Array>,
): Response => {
  const reader = response.body?.getReader()
  if (!reader) return response
  const chunks = { [Symbol.asyncIterator]: () => ({ next: () => reader.read() }) }
  const cancel = (): void => void reader.cancel().catch(() => undefined)
  return new Response(streamOf(change(chunks), cancel), response)
}

export const isEventStream = (contentType: unknown): boolean =>
  String(contentType).toLowerCase().startsWith("text/event-stream")

/** An answer as it comes from the network. */
export interface Answer {
  readonly status: number
  readonly headers: IncomingHttpHeaders
  readonly body: AsyncIterable<Buffer>
  readonly cancel: () => void
}

/** An answer to the request body `sent`, expanded and held to the message limit. */
export const responseOf = (
  { status, headers, body, cancel }: Answer,
  sent: string | undefined,
  limit: number = limits.messageBytes,
): Response => {
  const pairs = Object.entries(headers).flatMap(([name, values = []]) =>
    [values].flat().map((value): [string, string] => [name, value]),
  )
  if (BODILESS.has(status)) {
    cancel()
    return new Response(null, { status, headers: pairs })
  }
  const expanded = decoded(body, headers["content-encoding"])
  const chunks = bounded(expanded, sent, isEventStream(headers["content-type"]), limit)
  return new Response(streamOf(chunks, cancel), { status, headers: pairs })
}

export const checkSize = (sent: string): void => {
  // A character takes three bytes at most, so most requests need no counting.
  if (sent.length > limits.messageBytes / 3 && Buffer.byteLength(sent) > limits.messageBytes)
    throw new RequestTooLarge(`the request is ${tooLarge(limits.messageBytes)}`)
}
