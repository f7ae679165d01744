// Calls, edits and kills, with the heap, handles and processes counted at the end of each tenth of the run.
import { readdirSync, renameSync, writeFileSync } from "node:fs"
import { setTimeout } from "node:timers/promises"
import { setupStore } from "mcpstore"
import pidtree from "pidtree"
import { stdioServer } from "../../../dist/test-server/index.js"

const { config, seconds } = JSON.parse(process.argv[2])
const services = ["a", "b", "c"]
const mcpServers = Object.fromEntries(services.map((name) => [name, stdioServer({ label: name })]))
const save = () => (writeFileSync(`${config}.tmp`, JSON.stringify({ mcpServers })), renameSync(`${config}.tmp`, config))
save()

const store = await setupStore({ config, logLevel: "silent" })
const context = store.forStore()
const tally = { calls: 0, edits: 0, kills: 0, interruptedByKill: 0, otherFailures: 0, reasons: {} }
const samples = []

const caller = async (service, until) => {
  while (performance.now() < until) {
    await context.callTool(`${service}_echo`, { text: "hello" }).then(
      () => tally.calls++,
      ({ code, message }) => {
        if (code === "CallInterrupted" && message.includes("SIGKILL")) return tally.interruptedByKill++
        tally.reasons[message] = true
        return tally.otherFailures++
      },
    )
    await setTimeout(1)
  }
}

const meddler = async (until) => {
  while (performance.now() < until - 1000) {
    await setTimeout(700)
    const turn = tally.edits + tally.kills
    const service = services[turn % services.length]
    const { pid } = context.getService(service)
    if (turn % 4 === 3 && pid !== undefined) {
      process.kill(pid, "SIGKILL")
      tally.kills++
      continue
    }
    mcpServers[service] = turn % 5 === 0 ? { command: `no-such-command-${turn}` } : stdioServer({ label: `${turn}` })
    save()
    tally.edits++
  }
}

for (let tenth = 0; tenth < 10; tenth++) {
  const until = performance.now() + seconds * 100
  await Promise.all([...[...services, ...services].map((service) => caller(service, until)), meddler(until)])
  await setTimeout(1000)
  globalThis.gc()
  samples.push({
    heapMb: process.memoryUsage().heapUsed / 2 ** 20,
    handles: readdirSync("/dev/fd").length,
    processes: (await pidtree(process.pid)).length,
  })
}
console.log(JSON.stringify({ ...tally, samples }))
await store.close()
