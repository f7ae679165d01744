import { expect, test } from "vitest"
import { stdioServer } from "../support/space.ts"
import { textServer } from "../support/textServer.mjs"
import { openDashboard, shown } from "./page.ts"

const openTool = async (tools, name, files = {}) => {
  const dashboard = await openDashboard({ "mcp.json": { mcpServers: { kit: stdioServer({ tools }) } }, ...files })
  await dashboard.goTo("Tools")
  await dashboard.page.getByRole("link", { name }).click()
  return { ...dashboard, output: dashboard.region("Result").locator("pre").first() }
}

test("a tool runs as the chosen agent, under that agent's name for it", async () => {
  const { daemon, page, button, output, goTo, region } = await openTool(["add", "echo"], "kit_add", {
    "client_services.json": { math: { calc: { service: "kit", includeTools: ["add"] } } },
    "agent_clients.json": { tutor: ["math"] },
  })
  await page.getByLabel("a", { exact: true }).fill("1.5")
  await page.getByLabel("Agent").selectOption("tutor")
  await page.getByRole("heading", { name: "calc_add" }).waitFor()
  await shown(page.locator(".tool-list .name")).toBe("calc_add")

  await button("Run as tutor").click()
  await page.getByLabel("b", { exact: true }).fill("40")
  await button("Run as tutor").click()
  await shown(output).toBe("41.5")
  // The first click, with a required field still blank, sent nothing.
  await expect.poll(() => daemon.get("/api/calls")).toMatchObject([{ agent: "tutor", tool: "add", outcome: "ok" }])

  await goTo("Agents")
  await shown(region("tutor")).toMatch(/1 tool\s+1 call[^]*calc → kit\s+via math \(only add\)/)
})

test("a big integer keeps its digits, from a field or from JSON, and in the result", async () => {
  const big = "7311223344556677881"
  const { page, goTo, button, region } = await openDashboard({ "mcp.json": { mcpServers: { s: textServer() } } })
  await goTo("Tools")
  const run = async (value) => {
    await button("Run as the store").click()
    const squeezed = async () => (await region("Result").locator("pre").allInnerTexts()).join().replace(/\s/g, "")
    await expect.poll(squeezed).toBe(`${value},{"value":${value}}`)
  }
  await page.getByRole("link", { name: "s_whole" }).click()
  await page.getByLabel("value", { exact: true }).fill(big)
  await run(big)

  await page.getByRole("link", { name: "s_mirror" }).click()
  await page.getByRole("heading", { name: "s_mirror" }).waitFor()
  await page.getByLabel("value", { exact: true }).fill(`-${big}`)
  await run(`-${big}`)
  await page.getByRole("form").getByText("JSON", { exact: true }).first().click()
  await page.getByLabel("Arguments as JSON").fill(`{"value": [${big}]}`)
  await run(`[${big}]`)
})

test("each kind of field gives a value of its type, and a blank one is left out", async () => {
  const inputSchema = {
    type: "object",
    required: ["title", "tags"],
    $defs: {
      Person: {
        type: "object",
        required: ["email"],
        properties: { email: { type: "string" }, boss: { $ref: "#/$defs/Person" } },
      },
    },
    properties: {
      title: { type: "string" },
      tags: { type: "array", items: { type: "string" } },
      count: { anyOf: [{ type: "integer" }, { type: "null" }], default: 5 },
      urgent: { type: "boolean" },
      level: { enum: [1, "two"] },
      people: { type: "array", items: { $ref: "#/$defs/Person" } },
      reviewer: { $ref: "#/$defs/Person" },
      extra: {},
      constructor: { type: "string" },
    },
  }
  const { page, button, output } = await openTool([{ name: "file", inputSchema }], "kit_file")
  const field = (name) => page.getByLabel(name, { exact: true })
  await field("title").fill("007\nsecond line")
  await field("count").fill("0")
  await field("urgent").selectOption("false")
  await field("level").selectOption("1")
  await button("Add to people").click()
  await page.getByRole("group", { name: "people 1" }).getByLabel("email").fill("a@example.com")
  await page.keyboard.press("Control+Enter")
  await shown(page.getByRole("alert")).toContain("tags is required, and has no item")
  await button("Add to tags").click()
  await field("tags 1").fill("t")
  await field("extra").fill("{ oops")
  await page.keyboard.press("Control+Enter")
  await shown(page.getByRole("alert")).toContain("extra is not valid JSON")

  await field("extra").fill("[null]")
  await page.keyboard.press("Control+Enter")
  const sent = {
    title: "007\nsecond line",
    tags: ["t"],
    count: 0,
    urgent: false,
    level: 1,
    people: [{ email: "a@example.com" }],
    extra: [null],
  }
  expect(JSON.parse(await output.innerText()).arguments).toEqual(sent)

  await button("JSON").click()
  expect(JSON.parse(await field("Arguments as JSON").inputValue())).toEqual(sent)
  await field("Arguments as JSON").fill('{ "title": "" }')
  await button("Run as the store").click()
  await shown(output).toContain(`"arguments":{"title":""}`)

  await field("Arguments as JSON").fill('{ "title": "a", "other": 1 }')
  await button("Form").click()
  await shown(page.getByRole("alert")).toContain("The form has no field other")
  await field("Arguments as JSON").fill('{ "title": "from JSON", "tags": ["u"], "level": "two" }')
  await button("Form").click()
  expect(await Promise.all(["title", "tags 1", "count"].map((name) => field(name).inputValue()))).toEqual([
    "from JSON",
    "u",
    "",
  ])
  await button("Run as the store").click()
  await shown(output).toContain('"level":"two"')

  // A run that the form blocks leaves no earlier result beside it.
  await field("title").fill("")
  await button("Run as the store").click()
  await output.waitFor({ state: "detached" })
})

test("an image is drawn, a tool's error is marked, and a call can be cancelled", async () => {
  const { daemon, page, button, region } = await openTool(["image", "fail", "hang"], "kit_image")
  await button("Run as the store").click()
  const image = region("Result").getByRole("img")
  await expect.poll(() => image.evaluate((element) => element.naturalWidth)).toBe(1)

  await page.getByRole("link", { name: "kit_fail" }).click()
  await page.getByRole("heading", { name: "kit_fail" }).waitFor()
  await button("Run as the store").click()
  await shown(region("Result")).toMatch(/Tool error[^]*It failed\./)

  await page.getByRole("link", { name: "kit_hang" }).click()
  await page.getByRole("heading", { name: "kit_hang" }).waitFor()
  await button("Run as the store").click()
  await expect.poll(() => daemon.get("/api/services/kit")).toMatchObject({ activeCalls: 1 })
  await button("Cancel").click()
  await expect.poll(() => daemon.get("/api/calls?tool=hang")).toMatchObject([{ outcome: "aborted" }])
})
