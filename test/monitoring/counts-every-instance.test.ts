import { expect, test } from "vitest"
import { startDaemon } from "../server/daemon.ts"
import { makeSpace, stdioServer } from "../support/space.ts"

const start = async (script) => {
  const space = makeSpace({ "client_services.json": { c: ["s"] }, "agent_clients.json": { x: ["c"], y: ["c"] } })
  const server = stdioServer({ journal: space.path("journal"), ...script(space) })
  space.write("mcp.json", { mcpServers: { s: { ...server, isolation: "agent" } } })
  const daemon = await startDaemon(space)
  await daemon.get("/api/ready")
  await expect.poll(async () => (await daemon.get("/api/services/s")).state).toBe("disconnected")
  const call = (agent, tool, body) => daemon.request("POST", `/api/agents/${agent}/tools/${tool}/call`, { body })
  return { space, daemon, call }
}

test("calls on agents' own instances are counted, also while they drain", async () => {
  const { space, daemon, call } = await start(() => ({}))
  const calls = ["x", "y"].map((agent) => call(agent, "s_sleep", { file: space.path("go") }))
  await expect.poll(() => space.journal("tools/call")).toHaveLength(2)
  await daemon.request("POST", "/api/services/s/restart")
  const { services, activeCalls } = await daemon.get("/api/monitoring/active_connections")
  expect([activeCalls, services.map((each) => `${each.agent} ${each.activeCalls}`).toSorted()]).toEqual([
    2,
    ["x 1", "y 1"],
  ])
  const { text } = await daemon.request("GET", "/metrics")
  expect(text).toContain('mcpstore_service_up{service="s"} 1')
  expect(text).toContain('mcpstore_service_active_calls{service="s"} 2')
  space.write("go", "")
  await Promise.all(calls)
  expect((await daemon.get("/api/monitoring/realtime_status")).activeCalls).toBe(0)
})

test("an agent's instance that is down shows for that agent alone", async () => {
  const { daemon, call } = await start((space) => ({ lock: space.path("lock") }))
  expect([(await call("x", "s_echo")).status, (await call("y", "s_echo")).status]).toEqual([200, 503])
  const agents = await daemon.get("/api/monitoring/agents_summary")
  expect(agents.map(({ servicesDown }) => servicesDown)).toEqual([[], ["s"]])
})
