import { limits } from "@mcpstore/kernel/plugin"
import type { FetchLike } from "@modelcontextprotocol/client"
import { request } from "undici"
import { dispatcherFor } from "./dispatcher.js"

const NEWLINE = 10
const TOO_LARGE = `larger than the limit of ${limits.messageBytes / 2 ** 20} MB`
const BODILESS: ReadonlySet<number> = new Set([204, 205, 304])

export class RequestTooLarge extends Error {}

/** What stands in for an answer past the limit, so that its call fails and says why. */
const refusalFor = (sent: string | undefined, events: boolean): Buffer => {
  if (!sent?.startsWith("{")) throw new Error(`a message is ${TOO_LARGE}`)
  const { id }: { id?: unknown } = JSON.parse(sent)
  const answer = JSON.stringify({ jsonrpc: "2.0", id, error: { code: -32603, message: `The answer is ${TOO_LARGE}.` } })
  return Buffer.from(events ? `\n\ndata: ${answer}\n\n` : answer)
}

/** Passes a body on whole, or a stream of events in whole lines, so that its reader never rescans a partial message. */
async function* bounded(
  body: AsyncIterable<Buffer>,
  sent: string | undefined,
  events: boolean,
): AsyncGenerator<Buffer> {
  let [held, size]: [Array<Buffer>, number] = [[], 0]
  for await (const chunk of body) {
    const end = events ? chunk.lastIndexOf(NEWLINE) + 1 : 0
    size += chunk.length
    if (size > limits.messageBytes) return yield refusalFor(sent, events)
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

const streamOf = (chunks: AsyncGenerator<Buffer>, cancel: () => void): ReadableStream<Uint8Array> =>
  new ReadableStream({
    pull: async (controller) => {
      const next = await chunks.next()
      if (next.done) controller.close()
      else controller.enqueue(next.value)
    },
    cancel,
  })

/** A `fetch` that obeys the network policy and the message limit. It follows no redirect: the SDK decides on those. */
export const makeFetch =
  (privateNetwork: boolean): FetchLike =>
  async (url, init = {}) => {
    const sent = typeof init.body === "string" || init.body instanceof URLSearchParams ? String(init.body) : undefined
    if ((sent?.length ?? 0) > limits.messageBytes) throw new RequestTooLarge(`the request is ${TOO_LARGE}`)
    const {
      statusCode: status,
      headers,
      body,
    } = await request(url, {
      dispatcher: dispatcherFor(privateNetwork),
      method: init.method ?? "GET",
      headers: { "user-agent": "mcpstore", ...Object.fromEntries(new Headers(init.headers)) },
      body: sent,
      signal: init.signal,
    })
    body.on("error", () => undefined)
    const pairs = Object.entries(headers).flatMap(([name, values = []]) =>
      [values].flat().map((value): [string, string] => [name, value]),
    )
    if (BODILESS.has(status)) return (await body.dump(), new Response(null, { status, headers: pairs }))
    const events = String(headers["content-type"]).toLowerCase().startsWith("text/event-stream")
    return new Response(
      streamOf(bounded(body, sent, events), () => body.destroy()),
      { status, headers: pairs },
    )
  }
