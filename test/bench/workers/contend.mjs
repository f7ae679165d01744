// Connects one contender, lists, and then does the job that it was given.
import assert from "node:assert/strict"
import { readFileSync } from "node:fs"
import { contenders } from "../contenders.mjs"

const { contender, config, job, expected, preload = [] } = JSON.parse(process.argv[2])
const servers = JSON.parse(readFileSync(config, "utf8")).mcpServers
const open = await contenders[contender]()
for (const specifier of preload) await import(specifier)

const began = performance.now()
const { list, caller, close } = await open({ config, servers })
const tools = await list()
const startMs = performance.now() - began
assert.equal(Object.keys(tools).length, expected)

/** How many times a second `work` is done by this many loops at once. */
const rate = async (work, loops, ms) => {
  const start = performance.now()
  let done = 0
  const loop = async () => {
    for (; performance.now() - start < ms; done++) await work()
  }
  await Promise.all(Array.from({ length: loops }, loop))
  return done / ((performance.now() - start) / 1000)
}

const jobs = {
  start: () => ({ startMs }),
  list: async () => (await rate(list, 1, 1000), { listMs: 1000 / (await rate(list, 1, 700)) }),
  call: async () => {
    const call = caller(tools, "echo")
    assert.match(JSON.stringify(await call({ text: "hello" })), /hello/)
    const work = () => call({ text: "hello" })
    await rate(work, 8, 1200)
    return { one: await rate(work, 1, 1000), many: await rate(work, 32, 1000) }
  },
}

console.log(JSON.stringify(await jobs[job]()))
await close()
process.exit()
