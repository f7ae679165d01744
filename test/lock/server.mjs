// A server whose offer is the JSON file that it is given, read again for each list. SIGUSR2 announces a change.
import { appendFileSync, existsSync, readFileSync } from "node:fs"
import { createInterface } from "node:readline"
import { setTimeout } from "node:timers/promises"

const [file] = process.argv.slice(2)
const offer = () => JSON.parse(readFileSync(file, "utf8").replaceAll("SECRET", process.env.KEY ?? ""))
const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }))
let interactive = false

appendFileSync("journal", `${JSON.stringify({ method: "start", file })}\n`)
if (offer().broken) process.exit(1)
process.on("SIGUSR2", () =>
  ["tools", "prompts"].forEach((kind) => send({ method: `notifications/${kind}/list_changed` })),
)

const answers = {
  initialize: ({ protocolVersion, capabilities }) => {
    interactive = capabilities.elicitation !== undefined
    const lists = { tools: { listChanged: true }, prompts: { listChanged: true } }
    return {
      protocolVersion,
      capabilities: lists,
      serverInfo: { name: "crm", version: "1" },
      instructions: offer().instructions,
    }
  },
  "tools/list": () => ({ tools: [...offer().tools, ...(interactive ? (offer().interactive ?? []) : [])] }),
  "prompts/list": () => ({ prompts: offer().prompts ?? [] }),
  "tools/call": (params) => ({ content: [], structuredContent: { file, ...params } }),
}

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line)
  while (existsSync("closed")) await setTimeout(10)
  if (id !== undefined) send({ id, result: answers[method]?.(params) ?? {} })
}
