import { Readable } from "node:stream"
import { pipeline } from "node:stream/promises"
import { expect, test } from "vitest"
import { failureOf, httpServer, openStore, textOf } from "../support/space.ts"
import { forward, listen } from "./loopback.ts"

const MB = 2 ** 20

/** A store whose server answers the tool `big` with `start`, then `count` times `piece`, then `end`. */
const open = async (type, { start, piece, count, end = "" }) => {
  const behind = await httpServer()
  const written = { pieces: 0, over: false }
  function* body(id) {
    yield start(id)
    for (; written.pieces < count; written.pieces++) yield piece
    yield end
  }
  const { origin } = await listen(async (request, response) => {
    const { id, params } = JSON.parse(request.body || "{}")
    if (params?.name !== "big") return forward(request, response, behind.port)
    response.writeHead(200, { "content-type": type })
    await pipeline(Readable.from(body(id), { objectMode: false }), response).catch(() => undefined)
    return (written.over = true)
  })
  const store = await openStore({ config: { mcpServers: { s: { url: origin } } } })
  return { context: store.forStore(), written, behind }
}

const opening = (id) => `{"jsonrpc":"2.0","id":${id},"result":{"content":[{"type":"text","text":"`
const filler = Buffer.alloc(MB, "x")

test.each([
  ["JSON", "application/json", opening, filler],
  ["an event", "text/event-stream", (id) => `data: ${opening(id)}`, filler],
  ["an event of many lines", "text/event-stream", () => "", Buffer.from(`data: ${"x".repeat(1017)}\n`.repeat(1024))],
])(
  "%s past 128 MB is refused without being read to its end, and the connection lives",
  async (_, type, start, piece) => {
    const { context, written } = await open(type, { start, piece, count: 1000 })
    await context.callTool("s_set", { value: "kept" })
    expect((await failureOf(context.callTool("s_big"))).message).toContain("larger than the limit of 128 MB")
    await expect.poll(() => written.over).toBe(true)
    expect(written.pieces).toBeLessThan(200)
    expect(textOf(await context.callTool("s_get"))).toBe("kept")
  },
)

test("an answer just within the limit is delivered", async () => {
  const { context } = await open("application/json", { start: opening, piece: filler, count: 127, end: '"}]}}' })
  expect(textOf(await context.callTool("s_big")).length).toBe(127 * MB)
})

test("a request past the limit in bytes is not sent", async () => {
  const { context, behind } = await open("application/json", {})
  expect(await failureOf(context.callTool("s_echo", { text: "é".repeat(64 * MB) }))).toMatchObject({
    code: "ServiceUnavailable",
    message: expect.stringContaining("larger than the limit of 128 MB"),
  })
  expect(behind.received.filter(({ message }) => message.method === "tools/call")).toEqual([])
})
