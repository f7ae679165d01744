// Uses each optional peer that is named as an argument, with a scripted model where it takes one.
import { once } from "node:events"
import { createServer } from "node:net"
import { setupStore } from "mcpstore"
import { stdioServer } from "mcpstore/testing"

const tools = [{ name: "open", inputSchema: { type: "object", properties: { flags: { type: "object" } } } }, "fail"]
const config = { mcpServers: { s: stdioServer({ tools }) } }
const store = await setupStore({ config })
const calls = [
  { id: "1", name: "s_open", args: { flags: '{"open":true}' } },
  { id: "2", name: "s_fail", args: { text: "It broke." } },
]

const withLangchain = async (give) => {
  const { createAgent } = await import("langchain")
  const { BaseChatModel } = await import("@langchain/core/language_models/chat_models")
  const { AIMessage } = await import("@langchain/core/messages")
  const { langchain } = await import("mcpstore/langchain")
  class Model extends BaseChatModel {
    _llmType() {
      return "scripted"
    }
    bindTools() {
      return this
    }
    async _generate(messages) {
      const message = new AIMessage(messages.length === 1 ? { content: "", tool_calls: calls } : "Done.")
      return { generations: [{ text: "", message }] }
    }
  }
  const agent = createAgent({ model: new Model({}), ...give(store.forStore().for(langchain)) })
  const { messages } = await agent.invoke({ messages: [{ role: "user", content: "Go." }] })
  return messages.filter(({ type }) => type === "tool").map(({ content }) => content)
}

const uses = {
  langchain: () => withLangchain((mcp) => ({ tools: mcp.listTools() })),
  middleware: () => withLangchain((mcp) => ({ middleware: [mcp.middleware()] })),

  ai: async () => {
    const { generateText, stepCountIs } = await import("ai")
    const { MockLanguageModelV3 } = await import("ai/test")
    const { aiSdk } = await import("mcpstore/ai-sdk")
    const asking = calls.map(({ id, name, args }) => ({
      type: "tool-call",
      toolCallId: id,
      toolName: name,
      input: JSON.stringify(args),
    }))
    const model = new MockLanguageModelV3({
      doGenerate: async ({ prompt }) => ({
        content: prompt.length === 1 ? asking : [{ type: "text", text: "Done." }],
        finishReason: { unified: prompt.length === 1 ? "tool-calls" : "stop" },
        usage: { inputTokens: { total: 1 }, outputTokens: { total: 1 } },
        warnings: [],
      }),
    })
    await generateText({ model, tools: store.forStore().for(aiSdk).live(), prompt: "Go.", stopWhen: stepCountIs(3) })
    const results = model.doGenerateCalls.at(-1).prompt.at(-1).content
    return calls.map(({ id }) => results.find(({ toolCallId }) => toolCallId === id).output.value)
  },

  agents: async () => {
    const { Agent, run, setTracingDisabled } = await import("@openai/agents")
    const { assistantMessage, functionCall, modelResponder, ScriptedModel } = await import("@openai/agents/testing")
    const { openaiAgents } = await import("mcpstore/openai-agents")
    setTracingDisabled(true)
    const model = new ScriptedModel([
      modelResponder(() => calls.map(({ id, name, args }) => functionCall(name, args, { callId: id }))),
      modelResponder(() => [assistantMessage("Done.")]),
    ])
    await run(new Agent({ name: "test", model, tools: store.forStore().for(openaiAgents).live() }), "Go.")
    const results = model.lastCall.request.input.filter(({ type }) => type === "function_call_result")
    return results.map(({ output }) => output.text)
  },

  otel: async () => {
    const { INVALID_SPAN_CONTEXT, trace } = await import("@opentelemetry/api")
    const { otel } = await import("mcpstore/otel")
    const spans = []
    const startSpan = (name) => {
      spans.push(name)
      return trace.wrapSpanContext(INVALID_SPAN_CONTEXT)
    }
    const traced = await setupStore({
      config,
      plugins: [otel({ tracerProvider: { getTracer: () => ({ startSpan }) } })],
    })
    await traced.forStore().callTool("s_open")
    await traced.close()
    return spans
  },

  /** The database turns the login down, which takes the driver through a connection, an answer and its end. */
  pg: async () => {
    const { postgres } = await import("mcpstore/postgres")
    const refusal = Buffer.from("E....SFATAL\0C28000\0MThe door is shut.\0\0")
    refusal.writeInt32BE(refusal.length - 1, 1)
    const database = createServer((socket) => socket.once("data", () => socket.end(refusal))).listen(0, "127.0.0.1")
    await once(database, "listening")
    const url = `postgres://tester@127.0.0.1:${database.address().port}/agents?sslmode=disable`
    return setupStore({ source: postgres({ url }) }).finally(() => database.close())
  },
}

const outcomes = {}
for (const name of process.argv.slice(2))
  outcomes[name] = await uses[name]().catch(({ code, message }) => `${code}: ${message}`)
console.log(JSON.stringify(outcomes))
await store.close()
