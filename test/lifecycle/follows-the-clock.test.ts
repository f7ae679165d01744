import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as Fiber from "effect/Fiber"
import * as TestClock from "effect/testing/TestClock"
import { make } from "mcpstore/effect"
import { defineTransport } from "mcpstore/plugin"
import { expect, test } from "vitest"

/** A server that answers at once while `up`, never while `frozen`, and cannot be reached while `down`. */
const puppet = () => {
  const server = { mode: "up", held: [], wire: undefined, lists: 0 }
  const results = {
    initialize: ({ protocolVersion }) => ({
      protocolVersion,
      capabilities: { tools: {} },
      serverInfo: { name: "puppet", version: "1" },
    }),
    "tools/list": () => (server.lists++, { tools: [{ name: "work", inputSchema: { type: "object" } }] }),
    ping: () => ({}),
  }
  const open = () => {
    if (server.mode === "down") throw new Error("it is down")
    server.mode = "up"
    const send = async ({ id, method, params }) => {
      const reply = (result) => wire.onmessage({ jsonrpc: "2.0", id, result })
      if (method === "tools/call") server.held.push(() => reply({ content: [] }))
      else if (id !== undefined && server.mode === "up") queueMicrotask(() => reply(results[method](params)))
    }
    const wire = { start: async () => {}, close: async () => {}, send }
    return (server.wire = wire)
  }
  return { server, plugin: defineTransport({ name: "puppet", open }) }
}

/** Lets everything that does not wait for the clock run to its end. */
const settle = Effect.promise(async () => {
  for (let turn = 0; turn < 12; turn++) await new Promise((resolve) => setImmediate(resolve))
})

const onTestClock = (keys, scenario) =>
  Effect.gen(function* () {
    const { server, plugin } = puppet()
    const store = yield* make({
      config: { mcpServers: { s: { type: "puppet", drainSeconds: 0, ...keys } } },
      plugins: [plugin],
    })
    const start = yield* Clock.currentTimeMillis
    const states = []
    store.on("stateChanged", ({ to, time }) => states.push([(time - start) / 1000, to]))
    const pass = function* (seconds, step = 1) {
      for (let passed = 0; passed < seconds; passed += step)
        yield* Effect.andThen(settle, TestClock.adjust(step * 1000))
      yield* settle
    }
    yield* settle
    states.length = 0
    yield* scenario({ server, states, pass, context: store.forStore() })
  }).pipe(Effect.scoped, Effect.provide(TestClock.layer()), Effect.runPromise)

test("a frozen server is a warning after one missed probe, and is reconnected after three", () =>
  onTestClock({}, function* ({ server, states, pass }) {
    server.mode = "frozen"
    yield* pass(110)
    expect(states).toEqual([
      [35, "warning"],
      [105, "reconnecting"],
      [105, "healthy"],
    ])
  }))

test("a server that answers again is healthy at the next probe", () =>
  onTestClock({}, function* ({ server, states, pass }) {
    server.mode = "frozen"
    yield* pass(40)
    server.mode = "up"
    yield* pass(100)
    expect(states).toEqual([
      [35, "warning"],
      [65, "healthy"],
    ])
  }))

test("a dead server is unreachable after five attempts, is then tried every minute at most, and comes back", () =>
  onTestClock({}, function* ({ server, states, pass, context }) {
    server.mode = "down"
    server.wire.onclose()
    yield* pass(5, 0.25)
    expect([states, context.listTools().length]).toEqual([[[0, "reconnecting"]], 1])
    yield* pass(3, 0.25)
    expect([states.at(-1)[1], context.listTools().length]).toEqual(["unreachable", 0])

    yield* pass(400)
    const attempts = states.filter(([, state]) => state === "reconnecting").map(([time]) => time)
    const gaps = attempts.slice(-4).map((time, index) => time - attempts.at(index - 5))
    expect(gaps.filter((gap) => gap < 44 || gap > 61)).toEqual([])
    server.mode = "up"
    yield* pass(61)
    expect([states.at(-1)[1], context.listTools().length]).toEqual(["healthy", 1])
  }))

test("lists are refreshed every two hours", () =>
  onTestClock({}, function* ({ server, pass }) {
    yield* pass(7170, 30)
    expect(server.lists).toBe(1)
    yield* pass(30, 30)
    expect(server.lists).toBe(2)
  }))

test("a call of 90 s succeeds under a limit of five minutes, and times out under the default", async () => {
  const outcome = async (keys) => {
    let result
    await onTestClock(keys, function* ({ server, pass, context }) {
      const call = yield* Effect.forkChild(Effect.result(context.callTool("s_work")))
      yield* pass(90, 10)
      server.held[0]()
      result = yield* Fiber.join(call)
    })
    return result
  }
  expect(await outcome({ callTimeoutSeconds: 300 })).toMatchObject({ success: { content: [] } })
  expect(await outcome({})).toMatchObject({ failure: { code: "CallTimeout" } })
})
