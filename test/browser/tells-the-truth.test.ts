import { readdirSync } from "node:fs"
import { expect, onTestFinished, test } from "vitest"
import { startDaemon } from "../server/daemon.ts"
import { makeSpace, stdioServer } from "../support/space.ts"
import { openDashboard, shown } from "./page.ts"

const granted = { "client_services.json": { data: ["db"] }, "agent_clients.json": { analyst: ["data"] } }
const withDb = (db = stdioServer(), mcpstore = {}) => ({ "mcp.json": { mcpServers: { db }, mcpstore }, ...granted })
const restart = (space, { url, token }, env) =>
  startDaemon(space, { args: ["--port", new URL(url).port], env: { ...env, MCPSTORE_TOKEN: token } })
const isInView = (locator) => locator.evaluate((element) => element.getBoundingClientRect().top >= 0 && scrollY > 0)

test("a frozen daemon and a cut network read Offline, also when the page is scrolled", async () => {
  const { daemon, page } = await openDashboard(withDb(), { tab: { viewport: { width: 400, height: 500 } } })
  const banner = page.getByText("The daemon does not answer")
  await page.getByRole("region", { name: "Daemon" }).scrollIntoViewIfNeeded()
  const thaw = () => void daemon.child.kill("SIGCONT")
  onTestFinished(thaw)
  const outages = [
    [() => daemon.child.kill("SIGSTOP"), thaw],
    [() => page.context().setOffline(true), () => page.context().setOffline(false)],
  ]
  for (const [cut, mend] of outages) {
    await cut()
    await page.getByText("Offline", { exact: true }).waitFor()
    expect(await isInView(banner)).toBe(true)
    await shown(page.getByRole("main")).not.toContain("service healthy")
    await mend()
    await page.getByText("Live", { exact: true }).waitFor()
  }
})

test("a daemon that drains a long call reads Stopping", async () => {
  const { daemon, page } = await openDashboard(withDb())
  const leaving = new AbortController()
  void daemon.request("POST", "/api/tools/db_hang/call", { body: {}, signal: leaving.signal }).catch(() => undefined)
  await expect.poll(() => daemon.get("/api/services/db")).toMatchObject({ activeCalls: 1 })
  daemon.child.kill("SIGTERM")
  await page.getByText("The daemon is stopping").waitFor()
  leaving.abort()
  await page.getByText("Offline", { exact: true }).waitFor()
})

test("a failed rollout shows its start and its own stderr, and leaves a stretch and a row", async () => {
  const { space, page, region, button } = await openDashboard(withDb(stdioServer({ stderr: "the old one" })))
  space.save("mcp.json", withDb(stdioServer({ stderr: "the new one broke", exitCode: 2 }))["mcp.json"])
  await shown(region("Needs attention")).toMatch(/On old definition[^]*the new one broke[^]*For \d+s, since/)
  await region("Needs attention").getByRole("link", { name: "db" }).click()
  await shown(region("Standard error").locator("pre")).toBe("the new one broke")
  await button("Restart db").click()
  await page.locator(".toast.bad").waitFor()

  space.save("mcp.json", withDb()["mcp.json"])
  await shown(region("Details")).toContain("Healthy")
  await page.locator(".toast").waitFor({ state: "detached" })
  await shown(region("State history")).toMatch(/On old definition\s+.*the new one broke/)
  expect(await region("State history").locator("rect.warn").count()).toBe(1)
})

test("a crash loop and an agent's instance that is down both need attention", async () => {
  const { command, args } = stdioServer()
  const own = { command, args: ["start.mjs", args[1]], isolation: "agent" }
  const { space, daemon, region } = await openDashboard({
    ...granted,
    "start.mjs": `import { existsSync } from "node:fs"
      if (existsSync("broken")) { console.error("no browser profile"); process.exit(3) }
      await import(${JSON.stringify(args[0])})`,
    "mcp.json": {
      mcpServers: { db: own, flaky: stdioServer() },
      mcpstore: { monitoring: { reconnectionSeconds: 0.1 } },
    },
  })
  space.write("broken", "")
  await daemon.request("POST", "/api/agents/analyst/tools/db_echo/call?timeoutMs=1000", { body: {} })
  for (let crashes = 0; crashes < 3; crashes++) {
    await daemon.get("/api/services/flaky/wait")
    await daemon.request("POST", "/api/tools/flaky_crash/call", { body: {} })
  }
  await shown(region("Needs attention")).toMatch(/Instance down[^]*"analyst"[^]*no browser profile/)
  await shown(region("Needs attention")).toMatch(/Keeps crashing\s+It keeps crashing: /)
})

test("the time after a daemon was killed is a gap", async () => {
  const space = makeSpace(withDb())
  const env = { MCPSTORE_STATE_DIR: makeSpace().dir }
  const { daemon, page, region } = await openDashboard(space, { env })
  await expect.poll(() => readdirSync(env.MCPSTORE_STATE_DIR, { recursive: true }).join()).toContain("alive")
  daemon.child.kill("SIGKILL")
  await daemon.ended
  const killedAt = Date.now()
  const again = await restart(space, daemon, env)
  await again.get("/api/services/db/wait")
  const [{ changes }] = await again.get("/api/monitoring/service_health_history")
  expect(changes.map(({ to, reason }) => reason ?? to)).toEqual([
    "initializing",
    "healthy",
    "closed",
    "initializing",
    "healthy",
  ])
  expect(changes[2].time).toBeLessThanOrEqual(killedAt)
  expect(changes[2].time).toBeGreaterThan(changes[1].time)
  await page.goto(`${daemon.url}/#/services?name=db`)
  await shown(region("State history")).toMatch(/Daemon stopped\s+the process was killed/)
})

test("an outage is one row from its true start, and is that long once it has resolved", async () => {
  const { command, args } = stdioServer()
  const start = `import { existsSync } from "node:fs"
    if (!existsSync("mended")) { console.error(new Date().toISOString(), "no disk"); process.exit(3) }
    await import(${JSON.stringify(args[0])})`
  const settings = { monitoring: { reconnectionSeconds: 0.2 }, alerts: { rules: { serviceDown: { forSeconds: 3 } } } }
  const files = { ...withDb({ command, args: ["start.mjs", args[1]] }, settings), "start.mjs": start }
  const { space, daemon, page, region } = await openDashboard(files)
  await expect.poll(() => daemon.get("/api/alerts")).toHaveLength(1)
  const [{ changes }] = await daemon.get("/api/monitoring/service_health_history")
  expect(changes.map(({ to }) => to)).toEqual(["initializing", "unreachable"])

  // The outage began before the range: the history that the page gets holds none of it.
  await page.route("**/service_health_history?*", (route) => route.fulfill({ json: [] }))
  await page.reload()
  const since = Date.parse(await region("Needs attention").locator("time").getAttribute("datetime"))
  expect(since).toBeLessThanOrEqual(changes[1].time)

  space.write("mended", "")
  await shown(region("Resolved alerts")).toMatch(/For ([3-9]|\d\d)s, until/)
})

test("the dialog says that a stop ends with the daemon, and offers what lasts", async () => {
  const { space, daemon, page, button, goTo } = await openDashboard(withDb())
  await goTo("Services")
  await button("Stop db").click()
  await shown(page.getByRole("dialog")).toContain("when the daemon restarts")
  await button("Disable in the config").click()
  await shown(page.getByRole("row", { name: "db" })).toContain("Disabled")
  await daemon.stop()
  expect(await (await restart(space, daemon)).get("/api/services/db")).toMatchObject({ reason: "disabled" })
})
