import { McpServer, UrlElicitationRequiredError } from "@modelcontextprotocol/server"
import { describe, expect, test } from "vitest"
import { root } from "../support/processes.ts"
import { failureOf, makeSpace, stdioServer, textOf } from "../support/space.ts"
import { call, connect, eras, follow, mountGateway } from "./clients.ts"

const visit = { mode: "url", elicitationId: "1", message: "Sign in.", url: "https://example.com/sign-in" }

/** It has no completions and no subscriptions. */
const plainServer = () => {
  const server = new McpServer({ name: "plain", version: "1" }, { instructions: "Sign in first." })
  server.registerTool("locked", {}, () => Promise.reject(new UrlElicitationRequiredError([visit])))
  server.registerPrompt("hello", {}, () => ({ messages: [] }))
  server.registerResource("note", "plain://note", {}, ({ href }) => ({ contents: [{ uri: href, text: "A note." }] }))
  return server
}

describe.each(eras)("a %s client", (era) => {
  test("gets a plain server's instructions and URLs, and no more than it offers", async () => {
    const space = makeSpace({ "mcp.json": {} })
    const { url } = await mountGateway(space, {}, { plain: { type: "memory", options: { server: plainServer } } })
    const client = await connect(url(), era)
    expect(client.getInstructions()).toBe("# plain\n\nSign in first.")
    const ref = { type: "ref/prompt", name: "plain_hello" }
    expect((await client.complete({ ref, argument: { name: "a", value: "" } })).completion.values).toEqual([])
    expect(await failureOf(client.readResource({ uri: "plain://other" }))).toMatchObject({ code: -32602 })

    if (era === "legacy") {
      expect(await failureOf(call(client, "plain_locked"))).toMatchObject({ data: { elicitations: [visit] } })
      expect(await failureOf(follow(client, ["plain://note"]))).toMatchObject({ code: -32601 })
    } else {
      expect(textOf(await call(client, "plain_locked"))).toContain(`Open ${visit.url}`)
      const stream = await client.listen({ toolsListChanged: true, resourceSubscriptions: ["plain://note"] })
      expect(stream.honoredFilter).toEqual({ toolsListChanged: true })
    }
  })

  test("is not told that it may share what a server lets anyone cache", async () => {
    const results = { cached: { content: [], cacheScope: "public", _meta: { "example/key": 1 } } }
    const space = makeSpace({
      "mcp.json": { mcpServers: { s: stdioServer({ era: "modern", tools: ["cached"], results }) } },
    })
    const client = await connect((await mountGateway(space)).url(), era)
    expect(await call(client, "s_cached")).toMatchObject({ cacheScope: "private", _meta: { "example/key": 1 } })
  })

  test("uses the reference server's questions, progress and resources", async () => {
    const args = [`${root}node_modules/@modelcontextprotocol/server-everything/dist/index.js`]
    const space = makeSpace({ "mcp.json": { mcpServers: { e: { command: process.execPath, args } } } })
    const client = await connect((await mountGateway(space)).url(), era, {
      onElicitation: () => ({ action: "accept", content: { name: "Ada Lovelace" } }),
      onSampling: () => ({ role: "assistant", model: "mine", content: { type: "text", text: "A sampled reply" } }),
    })
    await expect.poll(async () => JSON.stringify(await client.listTools())).toContain("trigger-elicitation-request")
    expect(textOf(await call(client, "trigger-elicitation-request"))).toContain("Ada Lovelace")
    expect(textOf(await call(client, "trigger-sampling-request", { prompt: "Hi" }))).toContain("A sampled reply")
    const steps = []
    const onprogress = ({ progress }) => steps.push(progress)
    await call(client, "trigger-long-running-operation", { duration: 0.1, steps: 2 }, { onprogress })
    expect(steps).toEqual([1, 2])
    const [{ uri }] = (await client.listResources()).resources
    expect((await client.readResource({ uri })).contents).toMatchObject([{ uri }])
  })
})
