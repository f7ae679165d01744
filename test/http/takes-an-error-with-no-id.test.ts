import { expect, test } from "vitest"
import { failureOf } from "../support/space.ts"
import { echo, fronted, serve } from "./company.ts"
import { sendJson } from "./loopback.ts"

const error = { code: -32600, message: "Too deep.", data: { depth: 9 } }
const unaddressed = { jsonrpc: "2.0", id: null, error }
const EVENTS = { "content-type": "text/event-stream" }
const severalLines = JSON.stringify(unaddressed, undefined, 1).replaceAll("\n", "\r\ndata: ")

const inBody = [
  ...[200, 400, 422, 500].map((status) => (response) => sendJson(response, status, unaddressed)),
  (response) => sendJson(response, 200, { jsonrpc: "2.0", error }),
]
const inEvents = [
  (response) => response.writeHead(200, EVENTS).end(`event: message\ndata: ${JSON.stringify(unaddressed)}\n\n`),
  (response) => response.writeHead(200, EVENTS).write(`: hi\r\n\r\ndata: ${severalLines}\r\n\r\n`),
]

test.each([
  ["legacy", { era: "legacy" }, [...inBody, ...inEvents]],
  ["modern", { era: "modern" }, [...inBody, ...inEvents]],
  ["SSE", { sse: true }, inBody],
])("%s: an error with no id in answer to a POST is that request's, and no other's", async (_, script, answers) => {
  let respond
  const refusing = ({ body }, response) => body.includes("deep") && (respond(response) || true)
  const context = await serve({ url: (await fronted(refusing, script)).url })
  for (respond of answers) {
    const failing = failureOf(context.callTool("s_echo", { text: "deep" }, { timeoutMs: 10_000 }))
    expect(await Promise.all([failing, echo(context)])).toMatchObject([{ code: "ProtocolError", rpc: error }, "hi"])
  }
})

test("in the handshake it is the reason that the service gives", async () => {
  for (const respond of [inBody[0], inEvents[1]]) {
    const { url } = await fronted((_, response) => respond(response) || true)
    expect((await serve({ url, startTimeoutSeconds: 10 })).getService("s").error).toMatch(/^[^[]*Too deep\.$/)
  }
})

test("one about the session still begins a new session, and one from a gateway says nothing of the call", async () => {
  const once = []
  const { url } = await fronted(({ body }, response) => body.includes('"tools/call"') && once.shift()?.(response))
  const context = await serve({ url })
  once.push((response) =>
    sendJson(response, 404, { ...unaddressed, error: { code: -32001, message: "Session not found" } }),
  )
  expect(await echo(context)).toBe("hi")
  once.push((response) => sendJson(response, 502, unaddressed))
  expect(await failureOf(echo(context))).toMatchObject({ code: "CallInterrupted" })
})

test("an answer that is no message is said to be so in a sentence", async () => {
  const { url } = await fronted(
    ({ body }, response) => body.includes('"tools/call"') && sendJson(response, 200, { ok: 1 }),
  )
  expect((await failureOf(echo(await serve({ url })))).message).toContain("its answer is not a JSON-RPC message.")
})
