import { mkdtempSync, realpathSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { createAnthropic } from "@ai-sdk/anthropic"
import { createGoogleGenerativeAI } from "@ai-sdk/google"
import { createOpenAI } from "@ai-sdk/openai"
import { ChatAnthropic } from "@langchain/anthropic"
import { AIMessage, HumanMessage } from "@langchain/core/messages"
import { ChatGoogleGenerativeAI } from "@langchain/google-genai"
import { ChatOpenAI } from "@langchain/openai"
import { Agent, OpenAIProvider, Runner } from "@openai/agents"
import { assistantMessage, functionCall, ScriptedModel } from "@openai/agents/testing"
import { generateText } from "ai"
import { MockLanguageModelV4 } from "ai/test"
import { setupStore } from "mcpstore"
import { aiSdk } from "mcpstore/ai-sdk"
import { langchain } from "mcpstore/langchain"
import { openaiAgents } from "mcpstore/openai-agents"
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest"
import { root } from "../support/processes.ts"
import { failureOf } from "../support/space.ts"
import { aiModel, frameworks } from "./frameworks.ts"
import { commonFaults, geminiFaults } from "./limits.ts"

const dir = realpathSync(mkdtempSync(join(tmpdir(), "mcpstore-")))
const node = (script, ...args) => ({ command: process.execPath, args: [join(root, "node_modules", script), ...args] })
const warnings = []
let store

beforeAll(async () => {
  const mcpServers = {
    everything: node("@modelcontextprotocol/server-everything/dist/index.js"),
    files: node("@modelcontextprotocol/server-filesystem/dist/index.js", dir),
    memory: {
      ...node("@modelcontextprotocol/server-memory/dist/index.js"),
      env: { MEMORY_FILE_PATH: join(dir, "memory.jsonl") },
    },
    browser: { ...node("@playwright/mcp/cli.js"), cwd: dir },
  }
  for (const server of Object.values(mcpServers)) server.startTimeoutSeconds = 80
  store = await setupStore({ config: { mcpServers } })
  store.on("warning", ({ message }) => warnings.push(message))
  const running = store
    .forStore()
    .listServices()
    .filter(({ toolCount }) => toolCount >= 9)
  expect(running).toHaveLength(4)
})
afterAll(async () => {
  await store.close()
  rmSync(dir, { recursive: true, force: true })
})

const PNG_START = "iVBORw0KGgo"

test.each(frameworks)("%s runs a loop over the reference servers", async (_, { adapter, run }) => {
  const name = expect.getState().currentTestName
  const path = join(dir, `${name}.txt`)
  const { answer, offered, results } = await run(store.forStore().for(adapter).listTools(), [
    ["everything_get-sum", { a: 2, b: 40 }],
    ["files_write_file", { path, content: "forty-two" }],
    ["files_read_text_file", { path }],
    ["memory_create_entities", { entities: [{ name, entityType: "framework", observations: ["It ran."] }] }],
    ["memory_open_nodes", { names: [name] }],
    ["everything_get-tiny-image"],
    ["files_read_text_file", { path: join(dir, "missing.txt") }],
  ])
  expect(answer).toBe("Done.")
  expect(offered[0]).toHaveLength(store.forStore().listTools().length)
  expect(results.map(({ error }) => error)).toEqual([false, false, false, false, false, false, true])
  expect(results[0].text).toContain("42")
  expect(results[2].text).toBe("forty-two")
  expect(JSON.parse(results[4].text).entities).toMatchObject([{ name, observations: ["It ran."] }])
  expect(results[5].media).toEqual([{ mimeType: "image/png", data: expect.stringMatching(`^${PNG_START}`) }])
  expect(results[5].text).not.toContain(PNG_START)
  expect(results[6].text).toContain("ENOENT")
})

// Each of these asks a provider to go on from a call of the tool that gives an image.
const IMAGE_TOOL = "everything_get-tiny-image"
const apiKey = "not-a-key"

const viaLangchain = (makeModel) => async (options) => {
  const tools = store.forStore().for(langchain, options).listTools()
  const call = { type: "tool_call", id: "call_1", name: IMAGE_TOOL, args: {} }
  const result = await tools.find(({ name }) => name === IMAGE_TOOL).invoke(call)
  const messages = [new HumanMessage("Go."), new AIMessage({ content: "", tool_calls: [call] }), result]
  return makeModel({ apiKey, maxRetries: 0 }).bindTools(tools).invoke(messages)
}

const viaAiSdk = (makeModel) => async (options) => {
  const tools = store.forStore().for(aiSdk, options).listTools()
  const first = await generateText({ model: aiModel(MockLanguageModelV4, [[IMAGE_TOOL]]), tools, prompt: "Go." })
  const messages = [{ role: "user", content: "Go." }, ...first.responseMessages]
  return generateText({ model: makeModel({ apiKey }), tools, messages, maxRetries: 0 })
}

const viaOpenaiAgents = (useResponses) => async (options) => {
  const tools = store.forStore().for(openaiAgents, options).listTools()
  const call = functionCall(IMAGE_TOOL.replaceAll("-", "_"), {}, { callId: "call_1" })
  const model = new ScriptedModel([[call], [assistantMessage("Done.")]])
  const { history } = await new Runner().run(new Agent({ name: "test", tools, model }), "Go.")
  const runner = new Runner({ modelProvider: new OpenAIProvider({ apiKey, useResponses }) })
  return runner.run(new Agent({ name: "test", tools, model: "gpt-5" }), history.slice(0, -1))
}

const responses = {
  read: ({ tools }) => tools.map((tool) => ({ ...tool, schema: tool.parameters })),
  image: '"input_image"',
}
const completions = {
  read: ({ tools }) => tools.map(({ function: tool }) => ({ ...tool, schema: tool.parameters })),
  options: { media: [] },
}
const anthropic = {
  read: ({ tools }) => tools.map((tool) => ({ ...tool, schema: tool.input_schema })),
  image: '"media_type":"image/png"',
}
const google = {
  read: ({ tools }) =>
    tools[0].functionDeclarations.map((tool) => ({ ...tool, schema: tool.parameters ?? tool.parametersJsonSchema })),
  options: { profile: "gemini" },
  faultsOf: geminiFaults,
  image: '"inlineData"',
}

describe("the request that a real provider builds", () => {
  test.each([
    [
      "LangChain, OpenAI Responses",
      responses,
      viaLangchain((rest) => new ChatOpenAI({ model: "gpt-5", useResponsesApi: true, ...rest })),
    ],
    [
      "LangChain, OpenAI Chat Completions",
      completions,
      viaLangchain((rest) => new ChatOpenAI({ model: "gpt-4o", useResponsesApi: false, ...rest })),
    ],
    [
      "LangChain, Anthropic",
      anthropic,
      viaLangchain((rest) => new ChatAnthropic({ model: "claude-sonnet-4-5", maxTokens: 100, ...rest })),
    ],
    [
      "LangChain, Google",
      google,
      viaLangchain((rest) => new ChatGoogleGenerativeAI({ model: "gemini-2.5-flash", ...rest })),
    ],
    ["AI SDK, OpenAI Responses", responses, viaAiSdk((rest) => createOpenAI(rest).responses("gpt-5"))],
    ["AI SDK, OpenAI Chat Completions", completions, viaAiSdk((rest) => createOpenAI(rest).chat("gpt-4o"))],
    ["AI SDK, Anthropic", anthropic, viaAiSdk((rest) => createAnthropic(rest)("claude-sonnet-4-5"))],
    ["AI SDK, Google", google, viaAiSdk((rest) => createGoogleGenerativeAI(rest)("gemini-2.5-flash"))],
    ["OpenAI Agents, Responses", responses, viaOpenaiAgents(true)],
    ["OpenAI Agents, Chat Completions", completions, viaOpenaiAgents(false)],
  ])("%s", async (_, { read, options, faultsOf = commonFaults, image }, ask) => {
    const bodies = []
    vi.stubGlobal("fetch", async (url, { body } = {}) => {
      if (body) bodies.push(body)
      return Response.json({ error: { message: "Captured." } }, { status: 400 })
    })
    await failureOf(ask(options))
    expect(bodies).toHaveLength(1)

    const sent = read(JSON.parse(bodies[0]))
    const listed = store.forStore().listTools()
    expect(sent).toHaveLength(listed.length)
    expect(sent.length).toBeLessThanOrEqual(128)
    for (const [index, { name, description, schema, strict }] of sent.entries()) {
      const { properties = {}, required = [] } = listed[index].inputSchema
      expect(name).toMatch(/^[A-Za-z_][\w-]{0,63}$/)
      expect(description).toContain(listed[index].description.trim())
      expect(strict).not.toBe(true)
      // A provider may leave out the schema of a tool that takes nothing.
      if (!schema && Object.keys(properties).length === 0) continue
      expect([name, ...faultsOf(schema)]).toEqual([name])
      expect([Object.keys(schema.properties), schema.required ?? []]).toEqual([Object.keys(properties), required])
    }
    if (image) expect(bodies[0]).toContain(image)
    expect(bodies[0].includes(PNG_START)).toBe(image !== undefined)
    expect(warnings).toEqual([])
  })
})
