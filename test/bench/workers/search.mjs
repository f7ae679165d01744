// Searches through a real store, whose lazy services list from a lock and never start.
import { readFileSync } from "node:fs"
import { join } from "node:path"
import { setupStore } from "mcpstore"
import { defineAdapter, defineRanking } from "mcpstore/plugin"
import { median, spaceOf } from "../harness.mjs"

const { job, folder } = JSON.parse(process.argv[2])

const open = (tools, files = {}, plugins = []) => {
  const services = {}
  for (const { service, ...tool } of tools) {
    services[service] ??= { tools: [], prompts: [] }
    services[service].tools.push({ ...tool, inputSchema: { ...tool.inputSchema, type: "object" } })
  }
  const definitions = Object.keys(services).map((name) => [name, { command: "never-run", start: "lazy", defer: true }])
  const config = spaceOf(Object.fromEntries(definitions), { "mcp.lock.json": { version: 1, services }, ...files })
  return setupStore({ config, plugins })
}

const quality = async () => {
  const [tools, queries] = ["tools", "queries"].map((name) =>
    JSON.parse(readFileSync(join(folder, `${name}.json`), "utf8")),
  )
  const context = (await open(tools)).forStore()
  const places = []
  for (const { query, relevant } of queries)
    places.push(
      (await context.searchTools(query)).findIndex((tool) => relevant.includes(`${tool.service}/${tool.originalName}`)),
    )
  const share = (hits) => (100 * places.filter(hits).length) / places.length
  const asJson = defineAdapter({
    name: "json",
    convert: (handles) => JSON.stringify(handles.map(({ definition }) => definition)),
  })
  return {
    first: share((place) => place === 0),
    five: share((place) => place >= 0),
    count: context.listTools().length,
    listChars: context.for(asJson).listTools().length,
  }
}

const scale = async () => {
  let seed = 1
  const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647
  // As in real text, a few words are in most tools and most words in few.
  const words = (count) => Array.from({ length: count }, () => `w${Math.floor(5000 ** random())}`)
  const tools = Array.from({ length: 10_000 }, (_, n) => ({
    service: `s${n % 200}`,
    name: [...words(2), n].join("_"),
    description: words(30).join(" "),
    inputSchema: {
      properties: Object.fromEntries(words(3).map((name) => [name, { description: words(8).join(" ") }])),
    },
  }))
  const clients = Object.fromEntries(Array.from({ length: 100 }, (_, c) => [`c${c}`, [`s${2 * c}`, `s${2 * c + 1}`]]))
  const agents = Object.fromEntries(Array.from({ length: 10_000 }, (_, a) => [`a${a}`, [`c${a % 100}`]]))
  // An index is kept for each list of tools that a ranking is given.
  const lists = new Set()
  const counting = defineRanking({ name: "counting", rank: (search, next) => (lists.add(search.tools), next(search)) })
  const timed = async (context) => {
    const began = performance.now()
    await context.searchTools(words(8).join(" "))
    return performance.now() - began
  }

  const whole = (await open(tools)).forStore()
  const times = []
  for (let count = 0; count < 500; count++) times.push(await timed(whole))
  const store = await open(tools, { "client_services.json": clients, "agent_clients.json": agents }, [counting])
  for (const id of Object.keys(agents)) await timed(store.forAgent(id))
  return { indexMs: times[0], searchMs: median(times), indexes: lists.size, views: Object.keys(clients).length }
}

console.log(JSON.stringify(await { quality, scale }[job]()))
process.exit()
