// The library's main job, in a project that has installed nothing but mcpstore.
import { writeFileSync } from "node:fs"
import { setupStore } from "mcpstore"
import { startHttpServer, stdioServer } from "mcpstore/testing"

const remote = await startHttpServer({ tools: ["echo"] })
writeFileSync("library/mcp.yaml", `mcpServers:\n  remote:\n    url: ${remote.url}\n`)
const store = await setupStore({ config: "library/mcp.yaml" })

const sum = await store
  .forAgent("research")
  .addService({ name: "calc", ...stdioServer({ tools: ["add"] }) })
  .callTool("calc_add", { a: 1, b: 2 })
const echo = await store.grant("support", "remote").forAgent("support").callTool("remote_echo", { text: "hi" })

const toolsOf = (agent) => store.forAgent(agent).listTools()
console.log(
  JSON.stringify({
    answers: [sum, echo].map(({ content }) => content[0].text),
    research: toolsOf("research").map(({ name }) => name),
    support: toolsOf("support").map(({ name }) => name),
    calls: (await store.forStore().getStats()).calls,
  }),
)
await store.close()
await remote.close()
