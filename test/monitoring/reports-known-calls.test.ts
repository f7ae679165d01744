import os from "node:os"
import { expect, test } from "vitest"
import { startDaemon } from "../server/daemon.ts"
import { makeSpace, stdioServer } from "../support/space.ts"

const sum = (rows, key) => rows.reduce((total, row) => total + row[key], 0)
const counts = (rows, key) => rows.map((row) => [row[key], row.calls, row.errors])

test("each monitoring endpoint gives the figures of a known series of calls", async () => {
  const space = makeSpace({
    "mcp.json": {
      mcpServers: {
        calc: stdioServer({ tools: ["add", "fail", "reject", "whoami"] }),
        slow: stdioServer({ tools: ["sleep", "hang"] }),
        broken: stdioServer({ exitCode: 3, stderr: "no database" }),
        off: { ...stdioServer(), disabled: true },
      },
      mcpstore: {
        monitoring: { healthCheckSeconds: 77, enableReconnection: false },
        alerts: { rules: { serviceDown: { forSeconds: 0 } } },
      },
    },
    "client_services.json": { sums: { math: "calc" }, rest: ["slow", "broken"] },
    "agent_clients.json": { ann: ["sums"], bob: ["sums", "rest"], idle: [] },
  })
  const began = Date.now()
  const daemon = await startDaemon(space)
  const read = (endpoint) => daemon.get(`/api/monitoring/${endpoint}`)
  const call = async (view, tool, body, query = "") =>
    (await daemon.request("POST", `/api${view}/tools/${tool}/call${query}`, { body })).status
  await daemon.get("/api/ready")

  for (let index = 0; index < 5; index++) expect(await call("/agents/ann", "math_add", { a: 1, b: index })).toBe(200)
  expect(await call("/agents/ann", "math_fail")).toBe(200)
  expect(await call("/agents/bob", "math_reject")).toBe(502)
  expect(await call("/agents/bob", "slow_sleep", { ms: 120 })).toBe(200)
  expect(await call("/agents/bob", "slow_hang", {}, "?timeoutMs=150")).toBe(504)
  const { pid } = (await daemon.request("POST", "/api/tools/calc_whoami/call")).body.structuredContent

  expect(await read("agents_summary")).toMatchObject([
    { id: "ann", toolCount: 4, calls: 6, errors: 1, servicesDown: [], services: [{ name: "math", service: "calc" }] },
    { id: "bob", toolCount: 6, calls: 3, errors: 2, servicesDown: ["broken"] },
    { id: "idle", toolCount: 0, calls: 0, errors: 0 },
  ])

  expect(await read("config")).toMatchObject({ healthCheckSeconds: 77, healthTimeoutSeconds: 5 })

  const { total, states } = await read("services_status_distribution")
  expect([total, states.healthy, states.unreachable + states.disconnected, states.warning]).toEqual([4, 2, 2, 0])

  expect(counts(await read("tools_usage_stats"), "tool")).toEqual([
    ["add", 5, 0],
    ["fail", 1, 1],
    ["reject", 1, 1],
    ["whoami", 1, 0],
    ["hang", 1, 1],
    ["sleep", 1, 0],
  ])
  expect(counts(await read("tools_usage_stats?agent=bob&service=calc"), "tool")).toEqual([["reject", 1, 1]])

  const history = await read("tool_call_history")
  expect(history.slice(0, 5).map(({ agent, service, tool, outcome }) => [agent, service, tool, outcome])).toEqual([
    [undefined, "calc", "whoami", "ok"],
    ["bob", "slow", "hang", "CallTimeout"],
    ["bob", "slow", "sleep", "ok"],
    ["bob", "calc", "reject", "ProtocolError"],
    ["ann", "calc", "fail", "toolError"],
  ])
  expect(history).toHaveLength(10)
  expect((await read("tool_call_history?outcome=error&limit=2")).map(({ tool }) => tool)).toEqual(["hang", "reject"])
  expect(await read(`tool_call_history?before=${history[1].time}&service=slow`)).toEqual([history[2]])

  const times = await read("services_response_time")
  const [shorter, longer] = [history[1].durationMs, history[2].durationMs].toSorted((a, b) => a - b)
  expect(counts(times, "service")).toEqual([
    ["calc", 8, 2],
    ["slow", 2, 1],
  ])
  expect(shorter).toBeGreaterThan(115)
  expect(times[1].maxMs).toBe(longer)
  expect(times[1].meanMs).toBeCloseTo((shorter + longer) / 2, 2)
  expect(Math.abs(times[1].p50Ms / shorter - 1)).toBeLessThan(0.02)
  expect(Math.abs(times[1].p99Ms / longer - 1)).toBeLessThan(0.02)

  expect(await read("error_rate_stats")).toEqual({
    calls: 10,
    errors: 3,
    errorRate: 0.3,
    outcomes: { ok: 7, toolError: 1, ProtocolError: 1, CallTimeout: 1 },
    services: [
      { service: "calc", calls: 8, errors: 2, errorRate: 0.25 },
      { service: "slow", calls: 2, errors: 1, errorRate: 0.5 },
    ],
  })

  const { series, stepMs } = await read(`historical_stats?since=${began}`)
  expect([stepMs, sum(series, "calls"), sum(series, "errors")]).toEqual([10_000, 10, 3])
  for (const { time, calls } of series)
    expect(calls).toBe(history.filter((each) => each.time >= time && each.time < time + stepMs).length)

  const timelines = await read("service_health_history")
  expect(timelines[0].changes.map(({ to }) => to)).toEqual(["initializing", "healthy"])
  expect(timelines[2].changes[1]).toMatchObject({ to: "unreachable", error: expect.stringContaining("no database") })
  expect(await read(`service_health_history?service=calc&since=${Date.now()}`)).toMatchObject([
    { service: "calc", state: "healthy", changes: [{ to: "healthy" }] },
  ])

  const alerts = await read("alerts")
  expect(alerts).toMatchObject([{ rule: "serviceDown", service: "broken", status: "firing", severity: "critical" }])

  const status = await read("realtime_status")
  expect(status).toMatchObject({ agentCount: 3, toolCount: 6, alerts, recent: { calls: 10, errors: 3 } })
  expect(status.services.map(({ agents }) => agents)).toEqual([["ann", "bob"], ["bob"], ["bob"], []])

  expect(await read("system_performance")).toMatchObject({
    host: { cpus: os.availableParallelism(), totalMemoryBytes: os.totalmem() },
    daemon: { pid: daemon.child.pid },
    recent: { calls: 10, errorRate: 0.3 },
  })

  const usage = await read("resource_usage")
  expect(usage.services).toMatchObject([{ service: "calc", pid, processes: 1 }, { service: "slow" }])
  expect(usage.services[0].memoryBytes).toBeGreaterThan(10e6)
  expect(usage.host.disk.totalBytes).toBeGreaterThan(usage.host.disk.freeBytes)

  const waiting = call("", "slow_sleep", { file: space.path("go") })
  await expect.poll(async () => (await read("active_connections")).activeCalls).toBe(1)
  expect(await read("active_connections")).toMatchObject({
    services: [
      { name: "calc", pid, activeCalls: 0 },
      { name: "slow", activeCalls: 1 },
    ],
    eventStreams: 0,
  })
  space.write("go", "")
  await waiting

  const metrics = async () => (await daemon.request("GET", "/metrics")).text.split("\n")
  expect(await metrics()).toEqual(
    expect.arrayContaining([
      'mcpstore_tool_calls_total{service="calc",tool="add",outcome="ok"} 5',
      'mcpstore_tool_calls_total{service="slow",tool="hang",outcome="CallTimeout"} 1',
      'mcpstore_tool_call_duration_seconds_count{service="calc",tool="add"} 5',
      'mcpstore_service_up{service="calc"} 1',
      'mcpstore_service_up{service="broken"} 0',
      'mcpstore_alerts_firing{rule="serviceDown"} 1',
    ]),
  )
  await daemon.request("DELETE", "/api/services/calc")
  expect((await metrics()).filter((line) => line.includes('"calc"'))).toEqual([])
})

test("a server's memory counts the processes that it started", async () => {
  const { command, args } = stdioServer()
  const wrapper = `require("node:child_process").spawn(process.execPath, ${JSON.stringify(args)}, { stdio: "inherit" })`
  const daemon = await startDaemon(makeSpace({ "mcp.json": { mcpServers: { s: { command, args: ["-e", wrapper] } } } }))
  await daemon.get("/api/services/s/wait")
  expect((await daemon.get("/api/monitoring/resource_usage")).services).toMatchObject([{ service: "s", processes: 2 }])
})
