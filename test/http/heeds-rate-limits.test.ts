import { expect, test } from "vitest"
import { collect, failureOf, openStore } from "../support/space.ts"
import { echo, fronted } from "./company.ts"

/** A store whose server answers 429 to whatever `limit.on` picks. It probes ten times a second. */
const open = async (script = {}, limit = {}) => {
  const refused = []
  const front = await fronted((request, response) => {
    if (!limit.on?.(request)) return false
    refused.push(request)
    return response.writeHead(429, limit.headers).end("Slow down.")
  }, script)
  const s = { url: front.url, ...(script.sse && { type: "sse" }) }
  const store = await openStore({
    config: { mcpServers: { s }, mcpstore: { monitoring: { healthCheckSeconds: 0.1 } } },
  })
  return { ...front, store, context: store.forStore(), limit, refused, states: collect(store, "stateChanged") }
}

const isCall = ({ body }) => body.includes('"tools/call"')

/** Picks the first request that fits, and every request in the second after it. */
const forASecondFrom = (fits) => {
  let began
  return (request) => {
    began ??= fits(request) ? performance.now() : undefined
    return began !== undefined && performance.now() - began < 950
  }
}

const kinds = [{ era: "legacy" }, { era: "modern" }, { sse: true }]

test.each(kinds)(
  "%o: calls wait out the pause, nothing is sent in it, and the service stays healthy",
  async (script) => {
    const { context, limit, refused, states, behind } = await open(script)
    limit.headers = { "retry-after": "1" }
    limit.on = forASecondFrom(isCall)
    expect(await Promise.all([1, 2, 3, 4, 5].map(() => echo(context)))).toEqual(Array(5).fill("hi"))
    // The calls, and one probe, may have been on their way.
    expect(refused.filter(isCall).length).toBeLessThanOrEqual(5)
    expect(refused.filter((request) => request.method === "POST" && !isCall(request)).length).toBeLessThanOrEqual(1)
    expect(states).toEqual([])
    expect(behind.received.filter(({ message }) => message.method === "tools/call")).toHaveLength(5)
  },
)

test.each([
  ["seconds", { "retry-after": "120" }, 120_000],
  ["a date", { "retry-after": "Wed, 01 Jan 2020 00:02:00 GMT", date: "Wed, 01 Jan 2020 00:00:00 GMT" }, 120_000],
  ["a year", { "retry-after": "31536000" }, 3_600_000],
])("a pause of %s that outlasts a call fails it with retryAfterMs, and holds at the close", async (_, headers, ms) => {
  const { store, context, limit, refused, requests } = await open()
  limit.headers = headers
  limit.on = isCall
  for (let n = 0; n < 5; n++) {
    const { code, retryAfterMs } = await failureOf(echo(context))
    expect([code, retryAfterMs <= ms, retryAfterMs > ms - 30_000]).toEqual(["ServiceUnavailable", true, true])
  }
  expect([context.getService("s").state, context.listTools().length > 0]).toEqual(["healthy", true])
  await store.close()
  expect([refused.length, requests.filter(({ method }) => method === "DELETE")]).toEqual([1, []])
})

test("a 429 that names no time fails its call, and is a sign of life to a probe", async () => {
  const { context, limit, refused, states } = await open()
  limit.on = () => true
  expect((await failureOf(echo(context))).message).toContain("HTTP 429: Slow down.")
  await expect.poll(() => refused.length).toBeGreaterThan(5)
  expect([refused.filter(isCall).length, states]).toEqual([1, []])
  limit.on = undefined
  expect(await echo(context)).toBe("hi")
})

test("a start that is turned away is tried again when the time is up", async () => {
  const { context, refused } = await open({}, { headers: { "retry-after": "1" }, on: forASecondFrom(() => true) })
  await context.waitService("s")
  expect(refused).toHaveLength(1)
})
