import { MockLanguageModelV4 } from "ai/test"

const reply = (unified, part) => ({
  content: [part],
  finishReason: { unified },
  usage: { inputTokens: {}, outputTokens: {} },
  warnings: [],
})

/** Stands in for a model: it calls the tool that the message names, with the JSON that follows, and quotes the result. */
const respond = async ({ prompt, tools = [] }) => {
  const { role, content } = prompt.at(-1)
  if (role === "tool") return reply("stop", { type: "text", text: `The tool said: ${content[0].output.value}` })

  const [toolName, ...words] = content[0].text.split(" ")
  const names = tools.map(({ name }) => name)
  return names.includes(toolName)
    ? reply("tool-calls", { type: "tool-call", toolCallId: "1", toolName, input: words.join(" ") })
    : reply("stop", { type: "text", text: `Your tools: ${names.join(", ") || "none"}` })
}

// For a real model, set AI_GATEWAY_API_KEY and write: export const model = "anthropic/claude-sonnet-4.5"
export const model = new MockLanguageModelV4({ doGenerate: respond })
