// From saving an edit that adds a server to its tools being listed, and that server's own start on the bare client.
import { renameSync, writeFileSync } from "node:fs"
import { setTimeout } from "node:timers/promises"
import { setupStore } from "mcpstore"
import { stdioServer } from "../../../dist/test-server/index.js"
import { contenders } from "../contenders.mjs"

const { config, edits } = JSON.parse(process.argv[2])
const store = await setupStore({ config })
const openBare = await contenders["bare client"]()
const samples = []

for (let n = 0; n < edits; n++) {
  const server = stdioServer({ tools: [`tool${n}`] })
  await setTimeout(200)
  let began = performance.now()
  const bare = await openBare({ servers: { server } })
  await bare.list()
  const ownMs = performance.now() - began
  await bare.close()

  await setTimeout(200)
  const listed = new Promise((resolve) =>
    store.on(
      "toolsChanged",
      () =>
        store
          .forStore()
          .listTools()
          .some(({ originalName }) => originalName === `tool${n}`) && resolve(),
    ),
  )
  writeFileSync(`${config}.tmp`, JSON.stringify({ mcpServers: { [`s${n}`]: server } }))
  began = performance.now()
  renameSync(`${config}.tmp`, config)
  await listed
  samples.push({ ownMs, editMs: performance.now() - began })
}
console.log(JSON.stringify({ samples }))
await store.close()
