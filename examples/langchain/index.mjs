// A LangChain agent that uses an MCP server. Run it with `node examples/langchain/index.mjs`.
import { fileURLToPath } from "node:url"
import { AIMessage, createAgent, fakeModel } from "langchain"
import { setupStore } from "mcpstore"
import { langchain } from "mcpstore/langchain"

// For a real model, set its API key and write: const model = "anthropic:claude-sonnet-4-5"
const model = fakeModel()
  .respondWithTools([{ name: "demo_get-sum", args: { a: 2, b: 40 } }])
  .respondWithTools([{ name: "demo_get-tiny-image", args: {} }])
  .respond(new AIMessage("The sum is 42, and the image is the MCP logo."))

const server = fileURLToPath(import.meta.resolve("@modelcontextprotocol/server-everything/dist/index.js"))
const store = await setupStore({ config: { mcpServers: { demo: { command: process.execPath, args: [server] } } } })

try {
  // With the middleware, the agent sees tools come and go. For a fixed list, pass `tools: ….listTools()`.
  const agent = createAgent({ model, middleware: [store.forStore().for(langchain).middleware()] })
  const { messages } = await agent.invoke({ messages: "Add 2 and 40, then look at the tiny image." })

  for (const { name, contentBlocks } of messages.filter(({ type }) => type === "tool")) {
    const parts = contentBlocks.map((block) => (block.type === "text" ? block.text : `<${block.type}>`))
    console.log(`${name}: ${parts.join(" ")}`)
  }
  console.log(messages.at(-1).text)
} finally {
  await store.close()
}
