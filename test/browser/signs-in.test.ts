import { expect, test } from "vitest"
import { startDaemon } from "../server/daemon.ts"
import { makeSpace } from "../support/space.ts"
import { openTab, shown } from "./page.ts"

const VIEWER = "a-token-for-viewers-only"

const start = () =>
  startDaemon(makeSpace({ "mcp.json": { mcpServers: {}, mcpstore: { tokens: [{ role: "viewer", secret: VIEWER }] } } }))

test("the printed link signs in and leaves no token in the address, until signing out", async () => {
  const daemon = await start()
  const { page } = await openTab(daemon, daemon.link)
  await page.getByRole("heading", { name: "Overview" }).waitFor()
  expect(page.url()).toBe(`${daemon.url}/#/`)

  await page.reload()
  await page.getByRole("button", { name: "Sign out" }).click()
  await page.reload()
  await page.getByLabel("Admin token").waitFor()
})

test.each([
  ["agents", "No agents yet"],
  ["services", "No services yet"],
])("at %s, the form takes only the admin token, and goes on to that page", async (view, text) => {
  const daemon = await start()
  const { page } = await openTab(daemon, `${daemon.url}/#/${view}`)
  const enter = async (token) => {
    await page.getByLabel("Admin token").fill(token)
    await page.keyboard.press("Enter")
  }
  await enter("not-the-token")
  await shown(page.getByRole("alert")).toContain("does not know that token")
  await enter("t☃ken")
  await shown(page.getByRole("alert")).toContain("ASCII")
  await enter(VIEWER)
  await shown(page.getByRole("alert")).toContain("needs the admin token")
  await enter(daemon.token)
  await page.getByText(text).waitFor()
})
