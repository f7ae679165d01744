// An AI SDK agent that uses an MCP server. Run it with `node examples/ai-sdk/index.mjs`.
import { fileURLToPath } from "node:url"
import { ToolLoopAgent } from "ai"
import { MockLanguageModelV4 } from "ai/test"
import { setupStore } from "mcpstore"
import { aiSdk } from "mcpstore/ai-sdk"

const reply = (unified, part) => ({
  content: [part],
  finishReason: { unified },
  usage: { inputTokens: {}, outputTokens: {} },
  warnings: [],
})
const call = (toolName, input) =>
  reply("tool-calls", { type: "tool-call", toolCallId: toolName, toolName, input: JSON.stringify(input) })

// For a real model, set AI_GATEWAY_API_KEY and write: const model = "anthropic/claude-sonnet-4.5"
const model = new MockLanguageModelV4({
  doGenerate: [
    call("demo_get-sum", { a: 2, b: 40 }),
    call("demo_trigger-long-running-operation", { duration: 0.1, steps: 2 }),
    reply("stop", { type: "text", text: "The sum is 42, and the long job is done." }),
  ],
})

const server = fileURLToPath(import.meta.resolve("@modelcontextprotocol/server-everything/dist/index.js"))
const store = await setupStore({ config: { mcpServers: { demo: { command: process.execPath, args: [server] } } } })

try {
  const onProgress = ({ progress, total }, { tool }) => console.log(`${tool.name}: ${progress} of ${total}`)
  // A live set follows the config, so one agent can serve for as long as the process runs.
  const agent = new ToolLoopAgent({ model, tools: store.forStore().for(aiSdk, { onProgress }).live() })
  const { steps, text } = await agent.generate({ prompt: "Add 2 and 40, then run a short long-running operation." })

  for (const { toolName, output } of steps.flatMap((step) => step.toolResults))
    console.log(`${toolName}: ${output.content[0].text}`)
  console.log(text)
} finally {
  await store.close()
}
