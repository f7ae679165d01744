// Two OpenAI Agents share one file server, and only one may write. Run it with `node examples/two-agents/index.mjs`.
import { mkdtemp, rm } from "node:fs/promises"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { fileURLToPath } from "node:url"
import { Agent, Runner, setTracingDisabled } from "@openai/agents"
import { assistantMessage, functionCall, ScriptedModel } from "@openai/agents/testing"
import { setupStore } from "mcpstore"
import { openaiAgents } from "mcpstore/openai-agents"

setTracingDisabled(true)

// For a real model, set OPENAI_API_KEY and write: const modelFor = () => "gpt-5"
const modelFor = (calls) =>
  new ScriptedModel([
    ...calls.map(([name, args]) => [functionCall(name, args, { callId: name })]),
    [assistantMessage("Finished.")],
  ])

const folder = await mkdtemp(join(tmpdir(), "two-agents-"))
const path = join(folder, "draft.txt")
const server = fileURLToPath(import.meta.resolve("@modelcontextprotocol/server-filesystem/dist/index.js"))
const files = { command: process.execPath, args: [server, folder] }
const store = await setupStore({ config: { mcpServers: { files } } })

const runner = new Runner({ toolNotFoundBehavior: "return_error_to_model" })

const ask = async (id, task, model) => {
  const tools = store.forAgent(id).for(openaiAgents).live()
  console.log(`${id} has ${tools.map(({ name }) => name).join(", ")}`)
  const { newItems } = await runner.run(new Agent({ name: id, model, tools }), task)
  for (const { rawItem, output } of newItems.filter(({ type }) => type === "tool_call_output_item"))
    console.log(`  ${rawItem.name}: ${output}`)
}

try {
  await store
    .grant("writer", "files", { includeTools: ["write_file"] })
    .grant("reviewer", "files", { as: "drafts", includeTools: ["read_text_file"] })

  await ask(
    "writer",
    `Write a draft to ${path}.`,
    modelFor([["files_write_file", { path, content: "A first draft." }]]),
  )
  await ask(
    "reviewer",
    `Overwrite ${path} if you can, and then read it.`,
    modelFor([
      ["files_write_file", { path, content: "Overwritten." }],
      ["drafts_read_text_file", { path }],
    ]),
  )
} finally {
  await store.close()
  await rm(folder, { recursive: true })
}
