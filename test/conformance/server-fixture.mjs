// The stdio server that stands behind the gateway. It offers the names that the suite's server scenarios call.
import { randomBytes } from "node:crypto"
import { setTimeout } from "node:timers/promises"
import * as Mcp from "@modelcontextprotocol/server"
import { serveStdio } from "@modelcontextprotocol/server/stdio"
import { askingTools, askingPrompt } from "./server-questions.mjs"
import { tasksExtension, taskTools } from "./server-tasks.mjs"

const PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z8AAAAMBAQDJ/pLvAAAAAElFTkSuQmCC"
const WAV = "UklGRiQAAABXQVZFZm10IBAAAAABAAEAQB8AAEAfAAABAAgAZGF0YQAAAAA="

const text = (value) => ({ type: "text", text: value })
const image = { type: "image", mimeType: "image/png", data: PNG }
const embedded = (uri) => ({ type: "resource", resource: { uri, mimeType: "text/plain", text: "Embedded text." } })
const gives = (...content) => ({ content })
const says = (...blocks) => ({ messages: blocks.map((content) => ({ role: "user", content })) })

const logging = async (_, { log }) => {
  for (const line of ["Started.", "Working.", "Finished."]) await log("info", line).then(() => setTimeout(50))
  return gives(text("Logged three lines."))
}

const progressing = async (_, { _meta: { progressToken } = {}, notify }) => {
  for (const progress of progressToken === undefined ? [] : [0, 50, 100]) {
    await notify({ method: "notifications/progress", params: { progressToken, progress, total: 100 } })
    await setTimeout(50)
  }
  return gives(text("Reported three steps."))
}

const growing = (kind) => async (_, __, server) => {
  const [map, run] = kind === "tools" ? [tools, () => gives(text("New."))] : [prompts, () => says(text("New."))]
  map.set(`added_${map.size}`, run)
  await server.notification({ method: `notifications/${kind}/list_changed` })
  return gives(text("Added."))
}

const tools = new Map(
  Object.entries({
    test_simple_text: () => gives(text("This is a simple text response for testing.")),
    test_image_content: () => gives(image),
    test_audio_content: () => gives({ type: "audio", mimeType: "audio/wav", data: WAV }),
    test_embedded_resource: () => gives(embedded("test://embedded-resource")),
    test_multiple_content_types: () => gives(text("Three kinds:"), image, embedded("test://mixed-content-resource")),
    test_error_handling: () => ({ ...gives(text("This tool always fails.")), isError: true }),
    test_tool_with_progress: progressing,
    test_tool_with_logging: logging,
    test_logging_tool: logging,
    test_trigger_tool_change: growing("tools"),
    test_trigger_prompt_change: growing("prompts"),
    ...askingTools,
    ...taskTools,
  }),
)

const prompts = new Map(
  Object.entries({
    test_simple_prompt: () => says(text("This is a simple prompt for testing.")),
    test_prompt_with_arguments: ({ arg1, arg2 }) => says(text(`Prompt with arguments: arg1='${arg1}', arg2='${arg2}'`)),
    test_prompt_with_embedded_resource: ({ resourceUri }) => says(embedded(resourceUri), text("Read the above.")),
    test_prompt_with_image: () => says(image, text("Describe the above.")),
    test_input_required_result_prompt: askingPrompt,
  }),
)

const resources = new Map([
  ["test://static-text", { mimeType: "text/plain", text: "This is the content of the static text resource." }],
  ["test://static-binary", { mimeType: "image/png", blob: PNG }],
  ["test://watched-resource", { mimeType: "text/plain", text: "Watch this." }],
])

const read = (uri) => {
  const id = /^test:\/\/template\/(\w+)\/data$/.exec(uri)?.[1]
  const found = id ? { mimeType: "application/json", text: JSON.stringify({ id }) } : resources.get(uri)
  if (!found) throw new Mcp.ResourceNotFoundError(uri)
  return { contents: [{ uri, ...found }] }
}

const codec = Mcp.createRequestStateCodec({ key: randomBytes(32) })

serveStdio(() => {
  const whole = new Mcp.McpServer(
    { name: "conformance-fixture", version: "1.0.0" },
    { extensions: [tasksExtension()], requestState: { verify: codec.verify } },
  )
  const { server } = whole
  server.registerCapabilities({
    tools: { listChanged: true },
    prompts: { listChanged: true },
    resources: { subscribe: true },
    completions: {},
    logging: {},
  })
  const described = (map) => [...map.keys()].map((name) => ({ name, description: `The fixture's ${name}.` }))
  const run =
    (map) =>
    ({ name, arguments: args = {} }, { mcpReq }) =>
      map.get(name)(args, { ...mcpReq, mint: codec.mint }, server)
  const handlers = {
    "tools/list": () => ({ tools: described(tools).map((tool) => ({ ...tool, inputSchema: { type: "object" } })) }),
    "tools/call": run(tools),
    "prompts/list": () => ({ prompts: described(prompts) }),
    "prompts/get": run(prompts),
    "resources/list": () => ({ resources: described(resources).map((each) => ({ ...each, uri: each.name })) }),
    "resources/templates/list": () => ({
      resourceTemplates: [{ name: "data", uriTemplate: "test://template/{id}/data" }],
    }),
    "resources/read": ({ uri }) => read(uri),
    "resources/subscribe": () => ({}),
    "resources/unsubscribe": () => ({}),
    "completion/complete": ({ argument }) => ({ completion: { values: [`${argument.value}ish`] } }),
  }
  for (const [method, handler] of Object.entries(handlers))
    server.setRequestHandler(method, ({ params }, context) => handler(params, context))
  return whole
})
