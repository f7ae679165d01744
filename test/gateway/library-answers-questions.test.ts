import { McpServer } from "@modelcontextprotocol/server"
import { describe, expect, test, vi } from "vitest"
import { failureOf, makeSpace, openStore, stdioServer, textOf } from "../support/space.ts"
import { eras } from "./clients.ts"

const reply = { role: "assistant", model: "mine", content: { type: "text", text: "Hi" } }

describe.each(eras)("a %s server", (era) => {
  const open = async (options) => {
    const space = makeSpace({ "client_services.json": { c: { local: "s" } }, "agent_clients.json": { ann: ["c"] } })
    space.write("mcp.json", { mcpServers: { s: stdioServer({ era, journal: space.path("journal") }) } })
    return { space, ann: (await space.open(options)).forAgent("ann") }
  }

  test("the store's handler learns who is asked, and a call's own handler wins", async () => {
    const onSampling = vi.fn(() => reply)
    const { ann } = await open({ onSampling })
    expect((await ann.callTool("local_sample")).structuredContent).toEqual(reply)
    expect(onSampling.mock.calls).toMatchObject([[{ maxTokens: 10 }, { service: "local", agent: "ann" }]])
    const own = await ann.callTool("local_sample", {}, { onSampling: () => ({ ...reply, model: "own" }) })
    expect(own.structuredContent.model).toBe("own")
  })

  test("a handler that throws or gives nonsense fails that call alone", async () => {
    const { ann } = await open({ onElicitation: () => Promise.reject(new Error("Nobody is in.")) })
    const outcome = (options) => ann.callTool("local_elicit", {}, options).then(textOf, (error) => error.message)
    expect(await outcome({})).toContain("Nobody is in.")
    expect(await outcome({ onElicitation: () => ({ action: "shrug" }) })).toMatch(/elicitation result/)
    expect(await outcome({ onElicitation: () => undefined })).toMatch(/elicitation result/)
    expect(ann.getService("local").state).toBe("healthy")
  })

  test("aborting the call aborts the handler's signal", async () => {
    const onElicitation = vi.fn(() => new Promise(() => undefined))
    const { ann } = await open({ onElicitation })
    const controller = new AbortController()
    const aborted = failureOf(ann.callTool("local_elicit", {}, { signal: controller.signal }))
    await expect.poll(() => onElicitation.mock.calls).toHaveLength(1)
    const { signal } = onElicitation.mock.calls[0][1]
    expect(signal.aborted).toBe(false)
    controller.abort()
    await aborted
    await expect.poll(() => signal.aborted).toBe(true)
  })

  test("calls that run together and share an onLog get their logs", async () => {
    const { ann, space } = await open({})
    const onLog = vi.fn()
    const running = ann.callTool("local_sleep", { file: space.path("go") }, { onLog })
    await ann.callTool("local_progress", {}, { onLog })
    space.write("go", "")
    await running
    expect(onLog.mock.calls).toEqual([[{ level: "info", data: "working" }]])
  })
})

test("a modern server is told only of what the call can answer", async () => {
  const store = await openStore({ config: { mcpServers: { s: stdioServer({ era: "modern" }) } } })
  const declared = async (options) =>
    (await store.forStore().callTool("s_whoami", {}, options)).structuredContent.meta[
      "io.modelcontextprotocol/clientCapabilities"
    ]
  expect(await declared({})).toEqual({})
  expect(await declared({ onSampling: () => reply })).toEqual({ sampling: {} })
})

test("a legacy server is told only of the store's handlers, and gets a form's defaults", async () => {
  const server = new McpServer({ name: "form", version: "1" })
  const properties = { size: { type: "integer", default: 3 }, name: { type: "string", default: "none" } }
  server.registerTool("ask", {}, async ({ mcpReq }) => ({
    content: [],
    structuredContent: await mcpReq.elicitInput({
      message: "Fill in.",
      requestedSchema: { type: "object", properties },
    }),
  }))
  const onElicitation = () => ({ action: "accept", content: { name: "Ada" } })
  const store = await openStore({
    config: { mcpServers: { s: { type: "memory", options: { server } } } },
    onElicitation,
  })
  expect((await store.forStore().callTool("s_ask")).structuredContent.content).toEqual({ size: 3, name: "Ada" })
  expect(Object.keys(server.server.getClientCapabilities())).toEqual(["elicitation"])
})
