// One call of addService with many services, none of which starts.
import { setupStore } from "mcpstore"

const { config, count } = JSON.parse(process.argv[2])
const store = await setupStore({ config })
const context = store.forStore()
const services = Array.from({ length: count }, (_, n) => ({
  name: `s${n}`,
  command: "never-run",
  args: [`--number=${n}`],
  disabled: true,
}))

const known = context.listServices().length
const before = process.cpuUsage()
await context.addService(services)
const { user, system } = process.cpuUsage(before)
if (context.listServices().length !== known + count) throw new Error("Not every service was added.")
await store.close()
console.log(JSON.stringify({ cpuMs: (user + system) / 1000, peakMb: process.resourceUsage().maxRSS / 1024 }))
