import { createTenants } from "mcpstore"
import { describe, expect, onTestFinished, test } from "vitest"
import { collect, failureOf, httpServer, makeSpace, names, openStore, stdioServer } from "../support/space.ts"
import { frameworks, otherLoops } from "./frameworks.ts"

const failed = (pattern) => ({ error: true, text: expect.stringMatching(pattern), media: [] })
const said = (text) => ({ error: false, text, media: [] })

/** A store over one server in this process, which starts sooner than a child. */
const openWith = async (script, definition = {}) => {
  const { url } = await httpServer(script)
  return openStore({ config: { mcpServers: { s: { url, ...definition }, t: { url, includeTools: ["add"] } } } })
}

describe.each([...frameworks, ...otherLoops])("%s", (_, { adapter, live, run }) => {
  test("a tool granted mid-run is offered on the next step, and a revoked one is not", async () => {
    const store = await openWith({ tools: ["echo", "add"] })
    await store.grant("a", "s", { includeTools: ["echo"] })
    const { offered, results, answer } = await run(live(store.forAgent("a").for(adapter)), [
      () => store.grant("a", "t").then(() => ["s_echo", { text: "first" }]),
      ["t_add", { a: 1, b: 2 }],
      () => store.revoke("a", "s").then(() => ["s_echo"]),
      ["s_echo"],
    ])
    expect(offered.map(names)).toEqual([["s_echo"], ["s_echo", "t_add"], ["s_echo", "t_add"], ["t_add"], ["t_add"]])
    expect(results.slice(0, 3)).toEqual([said("first"), said("3"), failed(/"s_echo" is no longer available/)])
    expect(results[3].text).toMatch(/s_echo.*(no longer available|not found)/)
    expect(answer).toBe("Done.")
  })
})

describe.each(frameworks)("%s", (_, { adapter, live, run }) => {
  const valuesOf = (adapted) => Object.values(adapted.listTools())

  test("tools made before a crash or a config edit work after it", async () => {
    const config = (label) => ({ mcpServers: { s: stdioServer({ label, tools: ["crash", "whoami"] }) } })
    const space = makeSpace({ "mcp.json": config("old") })
    const store = await space.open()
    const tools = store.forStore().for(adapter).listTools()
    const label = async () => (await store.forStore().callTool("s_whoami")).structuredContent.label
    const edit = async () => {
      space.save("mcp.json", config("new"))
      await expect.poll(label).toBe("new")
      return ["s_whoami"]
    }
    const { results } = await run(tools, [["s_crash"], ["s_whoami"], edit])
    expect(results[0]).toEqual(failed(/"s"/))
    expect(results.slice(1).map(({ text }) => JSON.parse(text).label)).toEqual(["old", "new"])
  })

  test("a timeout, a stopped service and a revoked tool are errors that the model reads", async () => {
    const store = await openWith({ tools: ["hang", "add"] })
    await store.grant("a", "s").grant("a", "t")
    const tools = store.forAgent("a").for(adapter).listTools()
    await store.forStore().patchService("s", { callTimeoutSeconds: 0.05 }).stopService("t")
    const { results, answer } = await run(tools, [
      ["s_hang"],
      ["t_add", { a: 1, b: 2 }],
      () => store.revoke("a", "s").then(() => ["s_hang"]),
    ])
    expect(results).toEqual([failed(/"s".*0\.05/), failed(/"t".*stopped/), failed(/"s_hang" is no longer available/)])
    expect(answer).toBe("Done.")
  })

  test("an abort ends the run and reaches the server", async () => {
    const space = makeSpace()
    const store = await openWith({ tools: ["hang"], journal: space.path("journal") })
    const controller = new AbortController()
    const failure = failureOf(run(live(store.forStore().for(adapter)), [["s_hang"]], { signal: controller.signal }))
    await expect.poll(() => space.journal("tools/call")).toHaveLength(1)
    controller.abort(new Error("Enough."))
    expect((await failure).message).toMatch(/Enough|abort/i)
    await expect.poll(() => space.journal("aborted")).toHaveLength(1)
  })

  test("progress reaches a listener, and is not asked for without one", async () => {
    const store = await openWith({ tools: ["progress", "whoami"] })
    const heard = []
    const onProgress = ({ progress }, { tool, toolCallId }) => heard.push([progress, tool.name, toolCallId])
    await run(store.forStore().for(adapter, { onProgress }).listTools(), [["s_progress"]])
    expect(heard).toEqual([1, 2, 3].map((step) => [step, "s_progress", "call_1"]))

    const { results } = await run(store.forStore().for(adapter).listTools(), [["s_whoami"]])
    expect(JSON.parse(results[0].text).meta).not.toHaveProperty("progressToken")
  })

  test("destructive tools, or those that a function picks, wait for the framework's approval", async () => {
    const tool = (name, annotations) => ({ name, inputSchema: { type: "object" }, annotations })
    const tools = [
      tool("read", { readOnlyHint: true }),
      tool("append", { destructiveHint: false }),
      tool("erase", { destructiveHint: true }),
      tool("unmarked"),
    ]
    const store = await openWith({ tools })
    const calls = collect(store, "toolCalled")
    const asked = []
    const approve = (name) => (asked.push(name), name === "s_erase")
    const steps = tools.map(({ name }) => [`s_${name}`])
    expect((await run(live(store.forStore().for(adapter, { approval: true })), steps, { approve })).answer).toBe(
      "Done.",
    )
    expect(asked.splice(0)).toEqual(["s_erase", "s_unmarked"])
    expect(calls.splice(0).map(({ tool }) => tool)).toEqual(["read", "append", "erase"])

    const approval = ({ originalName }, args) => originalName === "read" && args.secret === true
    const picked = store.forStore().for(adapter, { approval }).listTools()
    await run(picked, [["s_read", { secret: true }], ["s_read"], ["s_unmarked"]], { approve })
    expect(asked).toEqual(["s_read"])
    expect(calls.map(({ tool }) => tool)).toEqual(["read", "unmarked"])
  })

  test("a change that the server announces converts only the new tool", async () => {
    const store = await openStore({ config: { mcpServers: { s: stdioServer({ tools: ["echo", "add_tool"] }) } } })
    const list = () => valuesOf(store.forStore().for(adapter, { media: ["image"] }))
    const before = list()
    await store.forStore().callTool("s_add_tool", { name: "fresh" })
    await expect.poll(list).toHaveLength(3)
    expect(list().map((tool) => before.indexOf(tool))).toEqual([0, 1, -1])
  })

  test("each list is the caller's own to change", async () => {
    const adapted = (await openWith({ tools: ["echo"] })).forStore().for(adapter)
    const first = adapted.listTools()
    for (const key of Object.keys(first)) delete first[key]
    expect(valuesOf(adapted)).toHaveLength(1)
  })

  test("a wrong option is refused, and too many tools for OpenAI warn", async () => {
    const store = await openWith({ tools: Array.from({ length: 129 }, (_, index) => `tool${index}`) })
    const warnings = collect(store, "warning")
    const list = (options) => () => valuesOf(store.forStore().for(adapter, options))
    expect(list({ aproval: true })).toThrow('Adapters have no option "aproval". Did you mean "approval"?')
    expect(list({ profile: "google" })).toThrow('"profile" must be "default" or "gemini"')
    expect(list()()).toHaveLength(129)
    await expect.poll(() => warnings).toMatchObject([{ message: expect.stringContaining("more than 128 tools") }])
  })

  test("a tenant's live tools follow its settings", async () => {
    const { url } = await httpServer({ tools: ["echo"] })
    const tenants = createTenants({ allow: { privateNetwork: true } })
    onTestFinished(() => tenants.close())
    const use = (name) => tenants.sync("u", { mcpServers: { [name]: { url } } }).then(() => tenants.ready("u"))
    await use("old")
    const { offered, results } = await run(live(tenants.get("u").for(adapter)), [
      () => use("new").then(() => ["old_echo"]),
      ["new_echo", { text: "moved" }],
    ])
    expect(offered.map(names)).toEqual([["old_echo"], ["new_echo"], ["new_echo"]])
    expect(results).toEqual([failed(/no longer available/), said("moved")])
  })
})
