import { expect, test } from "vitest"
import { httpServer, stdioServer } from "../support/space.ts"
import { openDashboard, shown } from "./page.ts"

const off = { command: "never-run", disabled: true }
const many = Object.fromEntries(Array.from({ length: 80 }, (_, n) => [`a-search-${n}`, off]))

test("an exact match comes first in every search", async () => {
  const { url } = await httpServer({ tools: ["a_find_all", "find"] })
  const { page, goTo } = await openDashboard({
    "mcp.json": { mcpServers: { ...many, search: off, git: off, github: { url } } },
    "client_services.json": { one: ["github"], two: ["git"] },
    "agent_clients.json": { a: ["one"], b: ["two"] },
  })
  for (const [section, search, names, first] of [
    ["Services", "search", "tbody .name", "search"],
    ["Agents", "git", ".agent h2", "b"],
    ["Tools", "find", ".tool-list .name", "github_find"],
  ]) {
    await goTo(section)
    await page.getByRole("searchbox").fill(search)
    await shown(page.locator(names).first()).toBe(first)
  }
})

test("filters, range and scroll survive Back and a reload", async () => {
  const { page, goTo, button } = await openDashboard({ "mcp.json": { mcpServers: { ...many, other: off } } })
  await button("24h").click()
  await goTo("Services")
  await page.getByRole("searchbox").fill("search")
  await button("Show 30 more").click()
  const link = page.getByRole("link", { name: "a-search-70" })
  await link.scrollIntoViewIfNeeded()
  const scroll = () => page.evaluate(() => scrollY)
  const position = await scroll()
  expect(position).toBeGreaterThan(1000)
  await link.click()
  await page.getByRole("heading", { name: "a-search-70" }).waitFor()
  for (const move of [() => page.goBack(), () => page.reload()]) {
    await move()
    await link.waitFor()
    await expect.poll(scroll).toBe(position)
    expect(await page.getByRole("searchbox").inputValue()).toBe("search")
  }
  await goTo("Overview")
  expect(await button("24h").getAttribute("aria-pressed")).toBe("true")
})

test("a bad value in the address is passed over, and a removed agent's calls can be found", async () => {
  const { daemon, page } = await openDashboard({
    "mcp.json": { mcpServers: { db: stdioServer() } },
    "client_services.json": { data: ["db"] },
    "agent_clients.json": { former: ["data"] },
  })
  await daemon.request("POST", "/api/agents/former/tools/db_echo/call", { body: {} })
  await daemon.request("POST", "/api/tools/db_echo/call", { body: {} })
  await daemon.request("DELETE", "/api/agents/former")
  await page.goto(`${daemon.url}/#/calls?before=1e99&skip=-1&rows=x&outcome=%`)
  await expect.poll(() => page.locator("tbody tr").count()).toBe(2)
  await page.getByLabel("Agent").selectOption("former")
  await expect.poll(() => page.locator("tbody tr").count()).toBe(1)
})

test.each([360, 1280])("at %i pixels, long names and causes are shown to their ends", async (width) => {
  const name = "a-service-with-a-name-that-goes-on-and-on-and-on-eu"
  const { daemon, page, goTo } = await openDashboard(
    {
      "mcp.json": { mcpServers: { [name]: stdioServer() } },
      "client_services.json": { all: { s: name } },
      "agent_clients.json": { research: ["all"] },
    },
    { tab: { viewport: { width, height: 700 } } },
  )
  await daemon.request("POST", "/api/agents/research/tools/s_reject/call", {
    body: { text: "No such table. ".repeat(9) },
  })
  const measure = (selector, test) =>
    page.$$eval(
      selector,
      (all, source) =>
        all
          .filter(
            (each) =>
              each.offsetParent && (source === "cut" ? each.scrollWidth > each.clientWidth : each.offsetHeight < 44),
          )
          .map((each) => each.textContent),
      test,
    )
  for (const section of ["Services", "Calls", "Overview"]) {
    await goTo(section)
    await shown(page.locator("tbody").first()).toContain(name)
    expect(await measure(width < 400 ? "td, .cause" : "td", "cut")).toEqual([])
    if (width < 400) expect(await measure("button:not(.name), select", "small")).toEqual([])
  }
})
