import { expect, test } from "vitest"
import { stdioServer } from "../support/space.ts"
import { openDashboard, shown } from "./page.ts"

const markup = (where) => `<b class="made">${where}</b>`

test("markup in a tool's name, description, schema and result, and in a server's output, stays text", async () => {
  const name = markup("name")
  const tool = {
    name,
    description: markup("description"),
    inputSchema: {
      type: "object",
      properties: { [markup("field")]: { enum: [markup("option")], description: markup("note") } },
    },
  }
  const content = [
    { type: "text", text: markup("result") },
    { type: "resource", resource: { uri: "note:a", mimeType: "text/html", text: markup("resource") } },
    { type: "resource_link", name: "link", uri: "note:linked" },
    { type: "text", text: { type: "b", props: { class: "made" } } },
    { type: "image" },
    null,
  ]
  const server = stdioServer({ tools: [tool], results: { [name]: { content } }, stderr: markup("stderr") })
  const { page, region, button, goTo } = await openDashboard({
    "mcp.json": {
      mcpServers: {
        site: { ...server, description: markup("about") },
        dead: stdioServer({ stderr: markup("error"), exitCode: 1 }),
      },
      mcpstore: { monitoring: { recordPayloads: true } },
    },
  })
  const isText = async (locator, ...places) => {
    for (const where of places) await shown(locator).toContain(markup(where))
    expect(await page.locator(".made").count()).toBe(0)
  }

  await isText(region("Needs attention"), "error")

  await goTo("Tools")
  await isText(page.locator(".tool-list"), "description")
  await page.locator(".tool-list a").click()
  await isText(page.getByRole("form"), "description", "field", "option", "note")
  await button("Run as the store").click()
  await isText(region("Result"), "result", "resource")
  await shown(region("Result")).toContain("note:linked")
  expect(await region("Result").getByRole("link").count()).toBe(0)

  await goTo("Calls")
  await isText(page.getByRole("table"), "name")
  await button(name).click()
  await isText(page.getByRole("dialog"), "name", "result")
  await page.keyboard.press("Escape")

  await goTo("Services")
  await isText(page.getByRole("table"), "about", "error")
  await page.getByRole("link", { name: "site" }).click()
  await isText(page.getByRole("main"), "about", "stderr")
})
