import { defineMonitor } from "mcpstore/plugin"
import { expect, test } from "vitest"
import { receiver } from "../server/receiver.ts"
import { collect, httpServer, makeSpace, stdioServer, whoami } from "../support/space.ts"

const told = (events) => events.map(({ alert }) => `${alert.id} ${alert.status}`)

const open = async (mcpServers, alerts, { monitoring, files, ...options } = {}) => {
  const space = makeSpace({ "mcp.json": { mcpServers, mcpstore: { alerts, monitoring } }, ...files })
  const store = await space.open(options)
  return { space, store, context: store.forStore(), alerts: collect(store, "alert") }
}

test("an outage fires once through many retries, reaches the webhook, and resolves", async () => {
  const hook = await receiver((index) => (index === 0 ? 503 : 200))
  let up = true
  const server = await httpServer({ authorize: () => up || 500 })
  const { store, context } = await open(
    { "<!here>": { url: server.url }, other: { url: (await httpServer()).url } },
    { webhook: { url: hook.url, headers: { "x-key": "k" } }, rules: { serviceDown: { forSeconds: 0.05 } } },
    {
      monitoring: { healthCheckSeconds: 0.05, reconnectionSeconds: 0.05, reconnectAfterFailures: 1 },
      files: {
        "client_services.json": { one: { mine: "<!here>" }, two: ["other"] },
        "agent_clients.json": { hit: ["one"], spared: ["two"] },
      },
    },
  )
  const changes = collect(store, "stateChanged")
  up = false
  await expect.poll(() => changes.filter(({ to }) => to === "unreachable").length).toBeGreaterThan(2)
  await expect.poll(() => hook.posts.length).toBe(2)
  expect(await store.forAgent("hit").listAlerts()).toMatchObject([{ service: "mine", status: "firing" }])
  expect(await store.forAgent("spared").listAlerts()).toEqual([])

  up = true
  await expect.poll(() => hook.posts.length).toBe(3)
  expect(hook.posts.map(({ body, status }) => [body.alert.status, status])).toEqual([
    ["firing", 503],
    ["firing", 200],
    ["resolved", 200],
  ])
  const [, fired, resolved] = hook.posts
  expect(fired.headers["x-key"]).toBe("k")
  expect(fired.body).toMatchObject({ version: 1, alert: { rule: "serviceDown", service: "<!here>" } })
  expect(fired.body.text).toMatch(/^\[firing] &lt;!here&gt; is down/)
  expect(resolved.body.alert).toEqual({ ...fired.body.alert, status: "resolved", resolvedAt: expect.any(Number) })
  expect(await context.listAlerts()).toEqual([resolved.body.alert])
})

test("a crash that is mended within forSeconds fires nothing", async () => {
  const { context, alerts } = await open({ s: stdioServer() }, { rules: { serviceDown: { forSeconds: 600 } } })
  await context.callTool("s_crash").catch(() => undefined)
  await whoami(context, "s")
  expect([await context.listAlerts(), alerts]).toEqual([[], []])
})

test("an error rate needs minCalls to fire, and resolves as good calls come", async () => {
  const { url } = await httpServer()
  const { context, alerts } = await open({ s: { url } }, { rules: { errorRate: { above: 0.5, minCalls: 4 } } })
  for (let index = 0; index < 3; index++) await context.callTool("s_fail")
  expect(await context.listAlerts()).toEqual([])
  await context.callTool("s_fail")
  await expect.poll(() => alerts[0]?.alert.message).toBe("4 of 4 calls to s failed in the last 300 s")
  for (let index = 0; index < 5; index++) await context.callTool("s_echo")
  expect(await context.listAlerts()).toMatchObject([{ status: "firing" }])
  await context.callTool("s_echo")
  await expect.poll(() => told(alerts)).toEqual(["errorRate/s firing", "errorRate/s resolved"])
})

test("a rule of one's own covers only its services, and resolves when its window empties", async () => {
  const { url } = await httpServer()
  const rule = { when: "latency", services: ["b"], above: 10, minCalls: 1, windowSeconds: 0.3, severity: "critical" }
  const { context, alerts } = await open({ a: { url }, b: { url } }, { rules: { sluggish: rule } })
  await context.callTool("a_sleep", { ms: 30 })
  await context.callTool("b_sleep", { ms: 30 })
  await expect.poll(() => told(alerts)).toEqual(["sluggish/b firing", "sluggish/b resolved"])
  expect(alerts[0].alert.severity).toBe("critical")
})

test("a memory alert restarts the server once, and resolves when its rule goes", async () => {
  const monitoring = { healthCheckSeconds: 0.2 }
  const mcpServers = { s: stdioServer() }
  const { space, context, alerts } = await open(mcpServers, undefined, { monitoring })
  const { pid } = await whoami(context, "s")
  const withRule = (memory) =>
    space.save("mcp.json", { mcpServers, mcpstore: { monitoring, alerts: { rules: { memory } } } })
  withRule({ above: 1, reconnect: true })
  await expect.poll(async () => (await whoami(context, "s")).pid).not.toBe(pid)
  expect(alerts[0].alert.message).toMatch(/^s uses \d+ MB of memory, over the limit of 1 MB$/)
  withRule({ enabled: false })
  await expect.poll(() => told(alerts)).toEqual(["memory/s firing", "memory/s resolved"])
})

test("a rejected config fires by default, and a typo in the section keeps the last webhook", async () => {
  const hook = await receiver()
  const { space, store } = await open({}, { webhook: { url: hook.url } })
  const misspelt = { mcpServers: {}, mcpstore: { alerts: { webhok: { url: hook.url } } } }
  space.save("mcp.json", misspelt)
  expect((await store.reload()).diagnostics).toMatchObject([
    { severity: "error", message: expect.stringMatching(/webhok/) },
  ])
  space.save("mcp.json", "{ nonsense")
  await expect.poll(() => hook.posts[0]?.body.alert.message).toMatch(/rejected.*mcp\.json:1:/)
  space.save("mcp.json", misspelt)
  await expect
    .poll(() => told(hook.posts.map(({ body }) => body)))
    .toEqual(["configRejected firing", "configRejected resolved"])
})

test("removing a service that is down resolves its alert", async () => {
  const { context } = await open({ s: { command: "${NEVER_SET}" } }, { rules: { serviceDown: { forSeconds: 0 } } })
  await expect
    .poll(() => context.listAlerts())
    .toMatchObject([{ status: "firing", message: expect.stringMatching(/NEVER_SET/) }])
  await context.deleteService("s")
  await expect.poll(() => context.listAlerts()).toMatchObject([{ status: "resolved" }])
})

test("another monitor's alert is posted too, and a refusal is reported without the address", async () => {
  const hook = await receiver(() => 404)
  let emit
  const plugin = defineMonitor({ name: "mine", setup: ({ emitAlert }) => ((emit = emitAlert), { onEvent() {} }) })
  const { store, context } = await open({}, { webhook: { url: hook.url } }, { plugins: [plugin] })
  const warnings = collect(store, "warning")
  await expect.poll(() => emit).toBeDefined()
  emit({ id: "quota", rule: "quota", status: "firing", severity: "warning", message: "Spent.", since: 1 })
  await expect
    .poll(() => warnings.map(({ message }) => message))
    .toEqual(['Monitor "alerts": the webhook missed the firing alert quota: it answered 404'])
  expect([hook.posts.length, await context.listAlerts()]).toMatchObject([1, [{ id: "quota" }]])
})

test.each([
  [{ rules: { mine: {} } }, /needs "when"/],
  [{ rules: { errorRate: { above: 25 } } }, /share under 1/],
  [{ rules: { latency: { abov: 1 } } }, /abov/],
  [{ webhook: { url: "file:///x" } }, /http/],
])("%j is an error in the config", async (alerts, message) => {
  const { store } = await open({}, alerts)
  expect(store.status().diagnostics).toMatchObject([{ severity: "error", message: expect.stringMatching(message) }])
})

test("an alert that reconnects does not undo a stop", async () => {
  const rules = { errorRate: { minCalls: 2, reconnect: true } }
  const { context, alerts } = await open({ s: stdioServer() }, { rules })
  const echo = context.for({ name: "handles", convert: (tools) => tools }).listTools()[0]
  await context.stopService("s")
  await Promise.allSettled([echo.call(), echo.call()])
  await expect.poll(() => told(alerts)).toEqual(["errorRate/s firing"])
  expect(context.getService("s")).toMatchObject({ state: "disconnected", reason: "stopped" })
})

test("a monitor can restart one agent's instance alone", async () => {
  let restart
  const setup = (context) => ((restart = context.restartService), { onEvent: () => {} })
  const { store } = await open({ s: { ...stdioServer(), isolation: "agent" } }, undefined, {
    plugins: [defineMonitor({ name: "mine", setup })],
    files: { "client_services.json": { c: ["s"] }, "agent_clients.json": { x: ["c"], y: ["c"] } },
  })
  const pids = () => Promise.all(["x", "y"].map(async (id) => (await whoami(store.forAgent(id), "s")).pid))
  const before = await pids()
  await restart("s", "x")
  expect((await pids()).map((pid, index) => pid === before[index])).toEqual([false, true])
})
