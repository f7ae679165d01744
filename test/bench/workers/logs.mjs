// One log notification for each of many calls in flight, from a legacy server in this process.
import { setImmediate } from "node:timers/promises"
import { setupStore } from "mcpstore"
import { defineTransport } from "mcpstore/plugin"

const { count } = JSON.parse(process.argv[2])
const held = []
const wire = {
  start: async () => {},
  close: async () => {},
  send: async ({ id, method, params }) => {
    if (method === "tools/call") return void held.push(id)
    const greeting = { ...params, capabilities: { tools: {} }, serverInfo: { name: "logger", version: "1" } }
    const result = method === "initialize" ? greeting : { tools: [{ name: "work", inputSchema: { type: "object" } }] }
    if (id !== undefined) queueMicrotask(() => wire.onmessage({ jsonrpc: "2.0", id, result }))
  },
}
const store = await setupStore({
  config: { mcpServers: { s: { type: "logger", callTimeoutSeconds: 600 } } },
  plugins: [defineTransport({ name: "logger", open: () => wire })],
})
let logs = 0
const onLog = () => logs++

const before = process.cpuUsage()
const calls = Array.from({ length: count }, () => store.forStore().callTool("s_work", {}, { onLog }))
while (held.length < count) await setImmediate()
for (const id of held)
  wire.onmessage({ jsonrpc: "2.0", method: "notifications/message", params: { level: "debug", data: `call ${id}` } })
for (const id of held) wire.onmessage({ jsonrpc: "2.0", id, result: { content: [] } })
await Promise.all(calls)
const { user, system } = process.cpuUsage(before)
if (logs !== count) throw new Error("Not every log reached its caller.")
await store.close()
console.log(JSON.stringify({ cpuMs: (user + system) / 1000 }))
