// What is particular to one framework.
import { AIMessage } from "@langchain/core/messages"
import { fakeModel } from "@langchain/core/testing"
import { tool } from "@langchain/core/tools"
import { Command, MemorySaver, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph"
import { ToolNode } from "@langchain/langgraph/prebuilt"
import { tool as agentsTool } from "@openai/agents"
import { dynamicTool, generateText, jsonSchema, stepCountIs } from "ai"
import { MockLanguageModelV4 } from "ai/test"
import { createAgent } from "langchain"
import { aiSdk } from "mcpstore/ai-sdk"
import { langchain } from "mcpstore/langchain"
import { openaiAgents } from "mcpstore/openai-agents"
import { describe, expect, test } from "vitest"
import { collect, failureOf, httpServer, names, openStore } from "../support/space.ts"
import { aiModel, frameworks, langchainModel } from "./frameworks.ts"

const schema = { type: "object", properties: {} }

const open = async (tools, options = {}) => {
  const { url } = await httpServer({ tools })
  const store = await openStore({ config: { mcpServers: { s: { url } } }, ...options })
  return { store, context: store.forStore(), calls: collect(store, "toolCalled") }
}

describe("LangChain", () => {
  const toolMessages = ({ messages }) => messages.filter(({ type }) => type === "tool")

  test("arguments that look like a tool call reach the server whole", async () => {
    const { context } = await open([{ name: "log", inputSchema: schema }])
    const args = { type: "tool_call", id: "inner", args: { q: 1 } }
    const [log] = context.for(langchain).listTools()
    const message = await log.invoke({ type: "tool_call", id: "outer", name: log.name, args })
    expect([message.tool_call_id, JSON.parse(message.content).arguments]).toEqual(["outer", args])
  })

  test("tools run in a LangGraph ToolNode, and keep the MCP result as their artifact", async () => {
    const { context } = await open(["add", "fail"])
    const graph = new StateGraph(MessagesAnnotation)
      .addNode("tools", new ToolNode(context.for(langchain).listTools(), { handleToolErrors: false }))
      .addEdge(START, "tools")
      .compile()
    const tool_calls = [
      { id: "1", name: "s_add", args: { a: 1, b: 2 } },
      { id: "2", name: "s_fail", args: {} },
    ]
    expect(toolMessages(await graph.invoke({ messages: [new AIMessage({ content: "", tool_calls })] }))).toMatchObject([
      { status: "success", content: "3", artifact: { content: [{ type: "text", text: "3" }] } },
      { status: "error", content: "It failed.", artifact: { isError: true } },
    ])
  })

  test("a call that no model made gives the content, or throws", async () => {
    const { context } = await open(["add", "fail"])
    const [add, fail] = context.for(langchain).listTools()
    expect(await add.invoke({ a: 1, b: 2 })).toBe("3")
    expect(await failureOf(fail.invoke({}))).toMatchObject({ message: "It failed.", cause: { isError: true } })
  })

  test("arguments of the wrong type are explained to the model, and not sent", async () => {
    const { context, calls } = await open(["add"])
    const model = langchainModel([["s_add", { a: "one", b: 2 }]])
    const state = await createAgent({ model, middleware: [context.for(langchain).middleware()] }).invoke({
      messages: "Go.",
    })
    expect(toolMessages(state)).toMatchObject([
      { status: "error", content: expect.stringMatching(/"a".*\n.*Expected "number"/) },
    ])
    expect(calls).toEqual([])
  })

  test("the middleware leaves the agent's own tools, and their errors, as they were", async () => {
    const { context } = await open(["echo", "add"])
    const own = tool(() => Promise.reject(new Error("Mine broke.")), { name: "s_echo", description: "Mine.", schema })
    const requests = []
    const model = langchainModel([["s_echo"], ["s_add", { a: 1, b: 2 }]], requests)
    const middleware = [context.for(langchain).middleware(), context.for(langchain).middleware({ name: "Second" })]
    const state = await createAgent({ model, tools: [own], middleware }).invoke({ messages: "Go." })
    expect(names(requests[0].tools)).toEqual(["s_add", "s_echo"])
    expect(toolMessages(state).map(({ content }) => content)).toEqual(["Error: Mine broke.", "3"])
  })

  test("progress arrives in the tools stream", async () => {
    const { context } = await open(["progress"])
    const agent = createAgent({ model: langchainModel([["s_progress"]]), tools: context.for(langchain).listTools() })
    const steps = []
    for await (const { event, data } of await agent.stream({ messages: "Go." }, { streamMode: "tools" }))
      if (event === "on_tool_event") steps.push(data)
    expect(steps).toEqual([1, 2, 3].map((progress) => ({ progress, total: 3 })))
  })

  test("parallel calls are each approved, edited or rejected by their interrupt's id", async () => {
    const { context } = await open(["echo"])
    const model = fakeModel()
      .respondWithTools(["keep", "change", "drop", "garbled"].map((text) => ({ name: "s_echo", args: { text } })))
      .respond(new AIMessage("Done."))
    const tools = context.for(langchain, { approval: true }).listTools()
    const agent = createAgent({ model, tools, checkpointer: new MemorySaver() })
    const config = { configurable: { thread_id: "test" } }
    const decisions = {
      keep: { type: "approve" },
      change: { type: "edit", editedAction: { name: "s_echo", args: { text: "changed" } } },
      drop: { type: "reject", message: "Not that." },
      garbled: "yes",
    }
    const { __interrupt__: asked } = await agent.invoke({ messages: "Go." }, config)
    const resume = Object.fromEntries(
      asked.map(({ id, value }) => [id, { decisions: [decisions[value.actionRequests[0].args.text]] }]),
    )
    expect(toolMessages(await agent.invoke(new Command({ resume }), config))).toMatchObject([
      { status: "success", content: "keep" },
      { status: "success", content: "changed" },
      { status: "error", content: "Not that." },
      { status: "error", content: "The call of s_echo was not approved." },
    ])
  })

  test("a call that needs approval is not made where none can be asked for", async () => {
    const { context, calls } = await open(["echo"])
    const tools = context.for(langchain, { approval: true }).listTools()
    expect((await failureOf(tools[0].invoke({}))).message).toContain("needs approval")
    const state = await createAgent({ model: langchainModel([["s_echo"]]), tools }).invoke({ messages: "Go." })
    expect(toolMessages(state)).toMatchObject([{ status: "error", content: expect.stringContaining("checkpointer") }])
    expect(calls).toEqual([])
  })
})

describe("AI SDK", () => {
  test("a live set holds the caller's own tools too, and they win a clash", async () => {
    const { context } = await open(["echo", "add"])
    const own = dynamicTool({ inputSchema: jsonSchema(schema), execute: () => "mine" })
    const tools = context.for(aiSdk).live({ s_echo: own })
    tools.later = own
    const model = aiModel(MockLanguageModelV4, [["s_echo"], ["later"], ["s_add", { a: 1, b: 2 }]])
    const { steps } = await generateText({ model, tools, prompt: "Go.", stopWhen: stepCountIs(5) })
    expect(Object.keys(tools)).toEqual(["s_echo", "later", "s_add"])
    expect(steps.flatMap(({ toolResults }) => toolResults.map(({ output }) => output))).toEqual([
      "mine",
      "mine",
      { content: [{ type: "text", text: "3" }] },
    ])
  })

  test("an image raises no deprecation warning, and a failure carries the store's code", async () => {
    const { context } = await open(["image", "reject"])
    const model = aiModel(MockLanguageModelV4, [["s_image"], ["s_reject"]])
    const tools = context.for(aiSdk).listTools()
    const { steps } = await generateText({ model, tools, prompt: "Go.", stopWhen: stepCountIs(5) })
    expect(tools.s_image.toModelOutput({ output: steps[0].toolResults[0].output }).value).toMatchObject([
      { type: "file" },
    ])
    expect(steps[1].content.at(-1)).toMatchObject({
      type: "tool-error",
      error: { cause: { _meta: { "mcpstore/code": "ProtocolError" } } },
    })
  })
})

test("OpenAI Agents: a live list holds the caller's own tools too, and refuses a push", async () => {
  const { context } = await open(["echo", "add"])
  const own = agentsTool({
    name: "s_echo",
    description: "Mine.",
    parameters: schema,
    strict: false,
    execute: () => "mine",
  })
  const tools = context.for(openaiAgents).live([own])
  const { results } = await new Map(frameworks).get("OpenAI Agents").run(tools, [["s_echo"], ["s_add", { a: 1, b: 2 }]])
  expect(results.map(({ text }) => text)).toEqual(["mine", "3"])
  expect([Array.isArray(tools), Object.keys(tools), names(tools)]).toEqual([true, ["0", "1"], ["s_add", "s_echo"]])
  expect(() => tools.push(own)).toThrow("Pass your own tools to live()")
})

test("each adapter is a plugin, and can then be named", async () => {
  const { context } = await open(["echo"], { plugins: [langchain, aiSdk, openaiAgents] })
  expect(names(context.for("langchain").listTools())).toEqual(["s_echo"])
  expect(Object.keys(context.for("ai-sdk").listTools())).toEqual(["s_echo"])
  expect(names(context.for("openai-agents").listTools())).toEqual(["s_echo"])
})
