import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import * as TestClock from "effect/testing/TestClock"
import { make } from "mcpstore/effect"
import { defineTransport } from "mcpstore/plugin"

export const tool = (name) => ({ name, inputSchema: { type: "object" } })

export const never = () => new Promise(() => {})

/** Thrown by a handler to have the wire refuse the message, as HTTP does with a 429. */
export const tooMany = (retryAfterMs) => Object.assign(new Error("HTTP 429"), { retryAfterMs })

/** Thrown by a handler to answer with a JSON-RPC error. */
export const rpcError = (code) => Object.assign(new Error("turned down"), { code })

/**
 * A server in this process, as the transport `puppet`. A test may change its `handlers` at any time, and `before` sees
 * each message first. Calls are held until the test answers them.
 */
export const puppet = (handlers = {}, { capabilities = { tools: {} }, ...extras } = {}) => {
  const serverInfo = { name: "puppet", version: "1" }
  const server = {
    wires: [],
    seen: [],
    held: [],
    before: () => {},
    count: (method) => server.seen.filter((each) => each.method === method).length,
    handlers: {
      initialize: ({ protocolVersion }) => ({ protocolVersion, capabilities, serverInfo }),
      "server/discover": () => ({ resultType: "complete", supportedVersions: ["2026-07-28"], capabilities }),
      "tools/list": () => ({ tools: [tool("work")] }),
      "tools/call": (params) =>
        new Promise((resolve) => server.held.push({ ...params.arguments, answer: () => resolve({ content: [] }) })),
      ...handlers,
    },
  }
  const open = () => {
    const answer = async ({ id, method, params }) => {
      const outcome = await Promise.resolve()
        .then(() => server.handlers[method]?.(params, wire) ?? {})
        .then(
          (result) => ({ result }),
          ({ code, message }) => ({ error: { code, message } }),
        )
      if (!wire.closed) wire.onmessage({ jsonrpc: "2.0", id, ...outcome })
    }
    const wire = {
      ...extras,
      closed: false,
      start: async () => {},
      close: async () => void (wire.closed = true),
      explain: ({ retryAfterMs, message }) =>
        retryAfterMs === undefined ? undefined : { kind: "refused", message, retryAfterMs },
      send: async (message) => {
        server.seen.push(message)
        await server.before(message)
        if (message.id !== undefined && message.method !== undefined) void answer(message)
      },
    }
    server.wires.push(wire)
    return wire
  }
  return Object.assign(server, { plugin: defineTransport({ name: "puppet", open }) })
}

/** Lets everything that does not wait for the clock run to its end. */
export const settle = async () => {
  for (let turn = 0; turn < 12; turn++) await new Promise((resolve) => setImmediate(resolve))
}

/**
 * Runs an async scenario against a store with the one service `s`, on a clock that only `pass` moves. `start` runs an
 * Effect, and gives an object that gets its `value` or `error`, and the second `at` which it ended.
 */
export const onTestClock = (server, keys, scenario, options = {}) =>
  Effect.gen(function* () {
    yield* Effect.promise(() => import("@modelcontextprotocol/client"))
    const config = { mcpServers: { s: { type: "puppet", ...keys } } }
    const store = yield* make({ config, plugins: [server.plugin], ...options })
    const run = Effect.runPromiseWith(yield* Effect.context())
    const clock = yield* Clock.clockWith(Effect.succeed)
    const now = () => clock.currentTimeMillisUnsafe() / 1000
    const pass = async (seconds, step = 1) => {
      for (let passed = 0; passed < seconds; passed += step)
        await settle().then(() => run(TestClock.adjust(step * 1000)))
      await settle()
    }
    const start = (effect) => {
      const outcome = {}
      run(effect).then(
        (value) => Object.assign(outcome, { value, at: now() }),
        (error) => Object.assign(outcome, { error, at: now() }),
      )
      return outcome
    }
    yield* Effect.promise(async () => {
      await settle()
      try {
        await scenario({ store, context: store.forStore(), pass, start, now })
      } finally {
        // A drain would wait on a clock that nobody moves.
        for (const wire of server.wires) wire.onclose?.()
      }
    })
  }).pipe(Effect.scoped, Effect.provide(TestClock.layer()), Effect.runPromise)
