import { expect, test } from "vitest"
import { startDaemon } from "../server/daemon.ts"
import { stdioServer } from "../support/space.ts"
import { openDashboard, shown } from "./page.ts"

const granted = {
  "client_services.json": { data: ["db"] },
  "agent_clients.json": { analyst: ["data"], writer: [] },
}

test("a file edit, a rejected edit and its repair show without a reload", async () => {
  const { space, daemon, page, region, loads } = await openDashboard({ "mcp.json": { mcpServers: {} } })
  await page.getByText("No services yet").waitFor()

  const good = { mcpServers: { notes: stdioServer() } }
  space.save("mcp.json", good)
  await shown(region("Service health").getByRole("row", { name: "notes" })).toContain("Healthy")
  const { acceptedRevision } = await daemon.get("/api/status")
  await shown(region("Config")).toContain(acceptedRevision)

  space.save("mcp.json", '{\n  "mcpServers": { oops\n')
  await shown(region("Needs attention")).toMatch(/Edit rejected[^]*mcp\.json:2:\d+/)
  await shown(region("Needs attention")).toContain(`Still serving revision ${acceptedRevision}`)
  await expect.poll(() => page.title()).toBe("(1) Overview · mcpstore")

  space.save("mcp.json", good)
  await page.getByText("Nothing needs attention").waitFor()
  await shown(region("Resolved alerts")).toContain("rejected")
  expect(loads()).toBe(1)
})

test("a killed server shows why it is down, since when and for whom, and then its recovery", async () => {
  // It runs the test server unless a file named "broken" is in its folder.
  const { command, args } = stdioServer()
  const { space, daemon, page, region, button, loads } = await openDashboard({
    "start.mjs": `import { existsSync } from "node:fs"
      if (existsSync("broken")) { console.error("the disk is gone"); process.exit(3) }
      await import(${JSON.stringify(args[0])})`,
    "mcp.json": { mcpServers: { db: { command, args: ["start.mjs", args[1]] }, other: stdioServer() } },
    ...granted,
  })
  await page.getByText("Nothing needs attention").waitFor()

  space.write("broken", "")
  process.kill((await daemon.get("/api/services/db")).pid, "SIGKILL")
  const attention = region("Needs attention")
  await shown(attention).toContain("the disk is gone")
  await shown(attention).toContain("1 of 2 services down, 1 agent affected")
  await shown(attention.locator(".chip")).toBe("analyst")
  await shown(attention).toMatch(/Next retry in \d+s/)

  // Retries go on changing its state, and the outage still dates from the kill.
  await shown(attention).toContain("Unreachable")
  const [{ changes }] = await daemon.get("/api/monitoring/service_health_history?service=db")
  const killedAt = new Date(changes.find(({ from }) => from === "healthy").time).toISOString()
  await expect.poll(() => attention.locator("time").getAttribute("datetime")).toBe(killedAt)
  await region("Service health").getByRole("img", { name: "Outages in the last 15 minutes: 1" }).waitFor()

  await attention.getByRole("link", { name: "db" }).click()
  await shown(region("Standard error")).toContain("the disk is gone")
  await button("Run check").click()
  await shown(region("Connection")).toContain("MCP handshake failed")

  space.write("start.mjs", `await import(${JSON.stringify(args[0])})`)
  await button("Restart db").click()
  await shown(region("Connection")).not.toContain("MCP handshake failed")
  await shown(region("Details")).toMatch(/Healthy[^]*Memory\s+\d+ MB/)
  expect(await region("Trouble").count()).toBe(0)
  expect(loads()).toBe(1)
})

test("a service is stopped after a question that names its agents, and started again", async () => {
  const files = { "mcp.json": { mcpServers: { db: stdioServer() } }, ...granted }
  const { daemon, page, button, goTo } = await openDashboard(files)
  await goTo("Services")
  await button("Stop db").click()
  await shown(page.getByRole("dialog")).toContain("analyst")
  await page.keyboard.press("Escape")
  expect(await daemon.get("/api/services/db")).toMatchObject({ state: "healthy" })

  await page.getByRole("dialog", { includeHidden: true }).waitFor({ state: "detached" })
  await page.keyboard.press("Enter")
  await button("Stop service").click()
  await shown(page.getByRole("row", { name: "db" })).toContain("Stopped")
  expect(await daemon.get("/api/services/db")).toMatchObject({ reason: "stopped" })
  await button("Start db").click()
  await shown(page.getByRole("row", { name: "db" })).toContain("Healthy")
})

test("calls reach the charts, an alert and the history, which filters and pages", async () => {
  const files = { "mcp.json": { mcpServers: { db: stdioServer() } }, ...granted }
  const { daemon, page, region, goTo } = await openDashboard(files)
  for (let n = 0; n < 40; n++) await daemon.request("POST", "/api/agents/analyst/tools/db_fail/call", { body: {} })
  await shown(region("Needs attention")).toMatch(/40 of 40 calls to db[^]*analyst/)
  for (let n = 0; n < 85; n++) await daemon.request("POST", "/api/tools/db_echo/call", { body: {} })
  await shown(region("Calls").locator("strong")).toBe("125")
  await shown(region("Errors")).toMatch(/32%\s*40 failed calls/)

  await goTo("Calls")
  const rows = page.locator("tbody tr")
  await expect.poll(() => rows.count()).toBe(100)
  await page.getByRole("link", { name: "Older calls" }).click()
  await shown(rows.first()).toContain("fail")
  await expect.poll(() => rows.count()).toBe(25)
  await page.getByRole("button", { name: "Back to live" }).click()

  await page.getByLabel("Outcome").selectOption("Any error")
  await expect.poll(() => rows.count()).toBe(40)
  await daemon.request("POST", "/api/tools/db_reject/call", { body: { text: "No such table." } })
  await expect.poll(() => rows.count()).toBe(41)
  await rows.first().getByRole("button").press("Enter")
  await shown(page.getByRole("dialog")).toContain("No such table.")
  await page.keyboard.press("Escape")
  await page.getByLabel("Agent").selectOption("writer")
  await page.getByText("No call matches").waitFor()
})

test("it says when the daemon is gone, and catches up when it is back", async () => {
  const { space, daemon, page, region, loads } = await openDashboard({ "mcp.json": { mcpServers: {} } })
  await daemon.stop()
  await page.getByText("The daemon does not answer").waitFor()

  space.save("mcp.json", { mcpServers: { late: stdioServer() } })
  await startDaemon(space, { args: ["--port", new URL(daemon.url).port], env: { MCPSTORE_TOKEN: daemon.token } })
  await shown(region("Service health")).toMatch(/late\s+Healthy/)
  await shown(page.getByRole("main")).not.toContain("does not answer")
  expect(loads()).toBe(1)
})
