import { describe, expect, test } from "vitest"
import { failureOf, makeSpace, names, stdioServer, textOf } from "../support/space.ts"
import { call, connect, follow, mountGateway, pairs, toolNames } from "./clients.ts"

describe.each(pairs)("a %s client before a %s server", (clientEra, era) => {
  const open = async (options = {}) => {
    const space = makeSpace()
    space.write("mcp.json", { mcpServers: { s: stdioServer({ era, journal: space.path("journal") }) } })
    const { url, store } = await mountGateway(space)
    return { space, store, client: await connect(url(), clientEra, options) }
  }

  test("lists and uses tools, resources, templates, prompts and completions", async () => {
    const { client } = await open()
    const { tools } = await client.listTools()
    expect(Object.keys(tools.find(({ name }) => name === "s_add")).toSorted()).toEqual([
      "description",
      "inputSchema",
      "name",
    ])
    expect(textOf(await call(client, "s_add", { a: 1, b: 2 }))).toBe("3")
    expect((await client.listResources()).resources).toEqual([{ uri: "test://test/readme", name: "readme" }])
    const [{ uriTemplate }] = (await client.listResourceTemplates()).resourceTemplates
    expect((await client.readResource({ uri: "test://test/items/7" })).contents[0].text).toContain("items/7")
    expect(names((await client.listPrompts()).prompts)).toEqual(["s_greet"])
    const { messages } = await client.getPrompt({ name: "s_greet", arguments: { name: "Ada" } })
    expect(messages[0].content.text).toBe("Hello, Ada, from test.")
    for (const ref of [
      { type: "ref/prompt", name: "s_greet" },
      { type: "ref/resource", uri: uriTemplate },
    ]) {
      const { completion } = await client.complete({ ref, argument: { name: "name", value: "A" } })
      expect(completion.values).not.toHaveLength(0)
    }
  })

  test("gives each failure in the form that suits it", async () => {
    const { client, store } = await open()
    expect(await call(client, "s_fail")).toMatchObject({ isError: true })
    expect(await failureOf(call(client, "s_reject", { text: "No." }))).toMatchObject({
      code: -32602,
      data: { text: "No." },
    })
    expect(await failureOf(call(client, "s_ad"))).toMatchObject({
      code: -32602,
      message: expect.stringContaining('"s_add"'),
    })
    expect(await call(client, "s_crash")).toMatchObject({
      isError: true,
      _meta: { "mcpstore/code": "CallInterrupted" },
    })
    await store.forStore().stopService("s")
    expect(textOf(await call(client, "s_echo"))).toContain('Service "s" was stopped')
    expect(await failureOf(client.getPrompt({ name: "s_greet" }))).toMatchObject({ code: -32603 })
  })

  test("passes progress, logs at the level asked for, trace context and cancellation", async () => {
    const { client, space } = await open()
    const logged = async (level) => {
      if (clientEra === "legacy") await client.setLoggingLevel(level)
      const _meta = clientEra === "modern" ? { "io.modelcontextprotocol/logLevel": level } : {}
      await client.callTool({ name: "s_progress", _meta })
      return client.heard("message").map(({ params }) => params.data)
    }
    expect(await logged("error")).toEqual([])
    expect(await logged("info")).toEqual(["working"])

    const steps = []
    await call(client, "s_progress", {}, { onprogress: ({ progress }) => steps.push(progress) })
    expect(steps).toEqual([1, 2, 3])

    const { structuredContent } = await client.callTool({ name: "s_whoami", _meta: { traceparent: "00-ab-cd-01" } })
    expect(structuredContent.meta.traceparent).toBe("00-ab-cd-01")

    const controller = new AbortController()
    const aborted = failureOf(call(client, "s_hang", {}, { signal: controller.signal }))
    await expect.poll(() => space.journal("tools/call").at(-1).name).toBe("hang")
    controller.abort()
    await aborted
    await expect.poll(() => space.journal("aborted")).toHaveLength(1)
  })

  test("puts the server's questions to the client", async () => {
    const { client, space } = await open({
      onElicitation: ({ params }) => ({ action: "accept", content: { name: params.message } }),
      onSampling: () => ({ role: "assistant", model: "mine", content: { type: "text", text: "Hi" } }),
    })
    expect((await call(client, "s_elicit")).structuredContent).toEqual({
      action: "accept",
      content: { name: "Who are you?" },
    })
    expect((await call(client, "s_sample")).structuredContent).toMatchObject({ model: "mine" })
    // A legacy server has begun its work by the time it asks, so it must be called only once.
    expect(space.journal("tools/call")).toHaveLength(era === "legacy" ? 2 : 4)
  })

  test("refuses a question that the client cannot answer", async () => {
    const { client } = await open()
    const outcome = await call(client, "s_elicit").then(textOf, (error) => error.message)
    expect(outcome).toMatch(/client does not support|not declare the required capability/)
  })

  test("announces the server's changes, and a followed resource across a restart", async () => {
    const { client, store, space } = await open()
    const uri = "test://test/readme"
    const stop = await follow(client, [uri])
    await call(client, "s_add_tool", { name: "fresh" })
    await expect.poll(() => client.heard("tools/list_changed")).toHaveLength(1)
    expect(await toolNames(client)).toContain("s_fresh")
    expect(client.heard("resources/list_changed")).toEqual([])
    await call(client, "s_announce", { method: "notifications/prompts/list_changed" })
    await expect.poll(() => client.heard("prompts/list_changed")).toHaveLength(1)

    const touch = () => call(client, "s_announce", { method: "notifications/resources/updated", uri })
    await touch()
    await expect.poll(() => client.heard("resources/updated")).toMatchObject([{ params: { uri } }])
    await store.forStore().restartService("s")
    await touch()
    await expect.poll(() => client.heard("resources/updated")).toHaveLength(2)

    const dropped = () => space.journal(era === "legacy" ? "resources/unsubscribe" : "subscriptions/listen").length
    const before = dropped()
    await stop()
    await expect.poll(dropped).toBe(before + 1)
  })
})
