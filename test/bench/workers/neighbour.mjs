// The CPU time of an idle store while another process appends to a log beside its config.
import { spawn } from "node:child_process"
import { once } from "node:events"
import { dirname, join } from "node:path"
import { setTimeout as sleep } from "node:timers/promises"
import { setupStore } from "mcpstore"

const { config, idleMs } = JSON.parse(process.argv[2])
const store = await setupStore({ config })
const appending = `
  const timer = setInterval(() => fs.appendFileSync(process.argv[1], "a line\\n"), 20)
  setTimeout(() => clearInterval(timer), ${idleMs + 2000})`
const written = once(spawn(process.execPath, ["-e", appending, join(dirname(config), "server.log")]), "exit")
await sleep(2000)

const before = process.cpuUsage()
await sleep(idleMs)
const { user, system } = process.cpuUsage(before)
await written
await store.close()
console.log(JSON.stringify({ idlePercent: (user + system) / 10 / idleMs }))
