import { expect, test } from "vitest"
import { cli } from "../support/processes.ts"
import { makeSpace, stdioServer } from "../support/space.ts"
import { startDaemon } from "./daemon.ts"

const PRINTED = "what-the-server-printed"
const mcpstore = {
  tokens: [{ role: "viewer", secret: "a-viewers-token" }],
  alerts: { rules: { rolloutFailed: { forSeconds: 0 } } },
}

test("a failed rollout is in the history, the metrics and `status --check`, and a viewer gets no output", async () => {
  const good = stdioServer()
  const space = makeSpace({ "mcp.json": { mcpServers: { s: good }, mcpstore } })
  const daemon = await startDaemon(space)
  const check = async () => (await cli(["status", "--check", "-c", space.config])).code
  await daemon.get("/api/services/s/wait")
  await daemon.request("POST", "/api/tools/s_reject/call", { body: { text: PRINTED } })
  expect(await check()).toBe(0)

  space.save("mcp.json", { mcpServers: { s: stdioServer({ stderr: PRINTED, exitCode: 2 }) }, mcpstore })
  await expect.poll(() => daemon.get("/api/monitoring/alerts")).toHaveLength(1)
  expect(await check()).toBe(1)
  const [{ changes }] = await daemon.get("/api/monitoring/service_health_history")
  expect(changes.at(-1)).toMatchObject({ reason: "previous-definition", error: expect.stringContaining(PRINTED) })
  const { text } = await daemon.request("GET", "/metrics")
  expect(text).toContain('mcpstore_service_trouble{service="s",reason="previous-definition"} 1')

  for (const route of ["realtime_status", "service_health_history", "alerts", "tool_call_history"]) {
    const path = `/api/monitoring/${route}`
    expect(JSON.stringify(await daemon.get(path)), route).toContain(PRINTED)
    expect(JSON.stringify(await daemon.get(path, { token: "a-viewers-token" })), route).not.toContain(PRINTED)
  }

  space.save("mcp.json", { mcpServers: { s: good }, mcpstore })
  await expect.poll(async () => (await daemon.get("/api/services/s")).trouble).toBeUndefined()
  expect(await check()).toBe(0)
})
