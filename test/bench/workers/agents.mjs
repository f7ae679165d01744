// Loads a space until every agent has its tools, and then makes grants.
import assert from "node:assert/strict"
import { setupStore } from "mcpstore"

const { config, toolsEach } = JSON.parse(process.argv[2])
const began = performance.now()
const store = await setupStore({ config })
for (const { id } of store.listAgents()) assert.equal(store.forAgent(id).listTools().length, toolsEach)
const loadMs = performance.now() - began

const grants = []
for (let n = 0; n < 5; n++) {
  const start = performance.now()
  await store.grant(`agent${n}`, "s0", { as: "extra" })
  assert.ok(store.forAgent(`agent${n}`).listTools().length > toolsEach)
  grants.push(performance.now() - start)
}
const rssMb = process.memoryUsage.rss() / 2 ** 20
console.log(JSON.stringify({ loadMs, grantMs: grants.toSorted((a, b) => a - b)[2], rssMb }))
await store.close()
