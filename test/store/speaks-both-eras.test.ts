import { describe, expect, test } from "vitest"
import { failureOf, httpServer, makeSpace, names, stdioServer, textOf } from "../support/space.ts"

const remote =
  (script, extra = {}) =>
  async (more) => ({ url: (await httpServer({ ...script, ...more })).url, ...extra })

const ways = [
  ["stdio, legacy", "2025-11-25", async (more) => stdioServer({ era: "legacy", ...more })],
  ["stdio, modern", "2026-07-28", async (more) => stdioServer({ era: "modern", ...more })],
  ["HTTP, legacy", "2025-11-25", remote({ era: "legacy" })],
  ["HTTP with plain JSON, legacy", "2025-11-25", remote({ era: "legacy", json: true })],
  ["HTTP, modern", "2026-07-28", remote({ era: "modern" })],
  ["HTTP with plain JSON, both eras", "2026-07-28", remote({ era: "both", json: true })],
  ["SSE by type", "2025-11-25", remote({ sse: true }, { type: "sse" })],
  ["SSE from a bare url", "2025-11-25", remote({ sse: true })],
]

describe.each(ways)("%s", (_, protocolVersion, define) => {
  const open = async (options = {}) => {
    const space = makeSpace()
    space.write("mcp.json", { mcpServers: { s: await define({ journal: space.path("journal") }) } })
    return { space, context: (await space.open(options)).forStore() }
  }

  test("lists and calls tools, resources and prompts over one lasting connection", async () => {
    const { space, context } = await open()
    expect(context.getService("s")).toMatchObject({ state: "healthy", protocolVersion })
    expect(await context.callTool("s_add", { a: 1, b: 2 })).toEqual({ content: [{ type: "text", text: "3" }] })
    await context.callTool("s_set", { value: "kept" })
    expect(textOf(await context.useTool("s_get"))).toBe("kept")

    expect(context.listResources()).toEqual([{ uri: "test://test/readme", name: "readme", service: "s" }])
    expect(names(context.listResourceTemplates())).toEqual(["item"])
    expect((await context.readResource("test://test/items/7")).contents[0].text).toBe("test read test://test/items/7")
    expect((await context.getPrompt("s_greet", { name: "Ada" })).messages[0].content.text).toBe(
      "Hello, Ada, from test.",
    )

    expect(await context.checkServices()).toMatchObject([{ state: "healthy" }])
    expect(space.journal("start").length).toBeLessThanOrEqual(1)
    expect(space.journal("tools/list")).toHaveLength(1)
  })

  test("passes progress, tool errors and protocol errors", async () => {
    const { context } = await open()
    const steps = []
    await context.callTool("s_progress", {}, { onProgress: (step) => steps.push(step) })
    expect(steps).toEqual([1, 2, 3].map((progress) => ({ progress, total: 3 })))
    expect(await context.callTool("s_fail")).toMatchObject({ isError: true })
    expect(await failureOf(context.callTool("s_reject", { text: "No." }))).toMatchObject({
      code: "ProtocolError",
      rpc: { code: -32602, message: "No." },
    })
    const cyclic = {}
    cyclic.text = cyclic
    expect(await failureOf(context.callTool("s_echo", cyclic))).toMatchObject({ code: "InvalidArguments" })
    expect(context.getService("s").state).toBe("healthy")
  })

  test("sees an announced change", async () => {
    const { context } = await open()
    await context.callTool("s_add_tool", { name: "fresh" })
    // A legacy server's stream for announcements opens just after the handshake, so the first may come too early.
    const announced = (method, list) => async () => (await context.callTool("s_announce", { method }), names(list()))
    await expect.poll(announced("notifications/tools/list_changed", context.listTools)).toContain("s_fresh")
    await expect.poll(announced("notifications/prompts/list_changed", context.listPrompts)).toContain("s_fresh")
  })

  test("an abort and a timeout each reach the server as a cancellation", async () => {
    const { space, context } = await open()
    const controller = new AbortController()
    const aborted = failureOf(context.callTool("s_hang", {}, { signal: controller.signal }))
    await expect.poll(() => space.journal("tools/call")).toHaveLength(1)
    controller.abort("enough")
    expect(await aborted).toBe("enough")
    await expect.poll(() => space.journal("aborted")).toHaveLength(1)

    expect(await failureOf(context.callTool("s_hang", {}, { timeoutMs: 1000 }))).toMatchObject({
      code: "CallTimeout",
      service: "s",
    })
    await expect.poll(() => space.journal("aborted")).toHaveLength(2)
  })

  test("a server that dies in a call is reported at once, and the call is not repeated", async () => {
    const { space, context } = await open()
    expect(await failureOf(context.callTool("s_crash", {}, { timeoutMs: 600_000 }))).toMatchObject({
      code: "CallInterrupted",
    })
    expect(textOf(await context.callTool("s_echo", { text: "back" }))).toBe("back")
    expect(space.journal("tools/call").map(({ name }) => name)).toEqual(["crash", "echo"])
  })

  test("answers elicitation through the store's handler", async () => {
    const { context } = await open({
      onElicitation: ({ message }, { service }) => ({ action: "accept", content: { name: `${service}: ${message}` } }),
    })
    expect((await context.callTool("s_elicit")).structuredContent).toEqual({
      action: "accept",
      content: { name: "s: Who are you?" },
    })
  })

  test("delivers a 50 MB result, and the connection lives", async () => {
    const { context } = await open()
    await context.callTool("s_set", { value: "kept" })
    expect(textOf(await context.callTool("s_big", { bytes: 50e6 })).length).toBe(50e6)
    expect(textOf(await context.callTool("s_get"))).toBe("kept")
  })
})
