// The memory that live tenants hold, and the processor time that they use while nothing happens.
import assert from "node:assert/strict"
import { setTimeout } from "node:timers/promises"
import { createTenants } from "mcpstore"

const { url, count, tools, idleMs } = JSON.parse(process.argv[2])
const load = (id) => ({ mcpServers: { s: { url, headers: { Authorization: `Bearer token-of-${id}` } } } })
const tenants = createTenants({ load, max: count + 20, allow: { privateNetwork: true } })

const bringUp = async (prefix, many) => {
  for (let n = 0; n < many; n += 10) {
    const contexts = await Promise.all(
      Array.from({ length: 10 }, (_, offset) => tenants.ready(`${prefix}${n + offset}`)),
    )
    for (const context of contexts) assert.equal(context.listTools().length, tools)
    await Promise.all(contexts.map((context) => context.callTool("s_echo", { text: "hello" })))
  }
}

const settled = async () => {
  for (let turn = 0; turn < 3; turn++) await setTimeout(500).then(globalThis.gc)
  const { heapUsed, external, rss } = process.memoryUsage()
  return { held: heapUsed + external, rss }
}

await bringUp("warm", 20)
const before = await settled()
await bringUp("tenant", count)
const after = await settled()

const cpu = process.cpuUsage()
await setTimeout(idleMs)
const { user, system } = process.cpuUsage(cpu)
const each = (key) => (after[key] - before[key]) / count / 1024
console.log(JSON.stringify({ heldKb: each("held"), rssKb: each("rss"), idlePercent: (user + system) / 10 / idleMs }))
await tenants.close()
