// A chat server on which each user brings their own MCP servers. Run it with `node examples/chat-server/index.mjs`.
//
//   curl localhost:3000/users/one/settings -X PUT --json '{ "mcpServers": { "docs": { "url": "https://…/mcp" } } }'
//   curl localhost:3000/users/one/settings
//   curl localhost:3000/users/one/chat --json '{ "message": "What can you do?" }'
//
// The user's id comes from the path, to keep this short. A real server takes it from the user's session.
// Users cannot reach this machine or its network, unless it is started with --allow-private-network.
import { parseArgs } from "node:util"
import { serve } from "@hono/node-server"
import { generateText, stepCountIs } from "ai"
import { Hono } from "hono"
import { bodyLimit } from "hono/body-limit"
import { createTenants } from "mcpstore"
import { aiSdk } from "mcpstore/ai-sdk"
import { model } from "./model.mjs"

const { values: flags } = parseArgs({
  options: { port: { type: "string", default: "3000" }, "allow-private-network": { type: "boolean", default: false } },
})

/** Stands in for the application's database. */
const saved = new Map()

const tenants = createTenants({
  load: (id) => saved.get(id),
  allow: { privateNetwork: flags["allow-private-network"] },
})

const bodyOf = ({ req }) => req.json().catch(() => undefined)

const app = new Hono().use(bodyLimit({ maxSize: 100_000 }))

// Saving starts the user's servers in the background, so they are up before the first message.
app.put("/users/:id/settings", async (c) => {
  const settings = await bodyOf(c)
  if (!settings) return c.json({ error: "Send the settings as JSON." }, 400)
  saved.set(c.req.param("id"), settings)
  return c.json(await tenants.sync(c.req.param("id"), settings))
})

// So does opening the settings page, for a user who has been away.
app.get("/users/:id/settings", (c) => {
  tenants.get(c.req.param("id"))
  return c.json(tenants.status(c.req.param("id")))
})

// A chat waits for no server. It starts with the tools that are known, and gains others between its steps.
app.post("/users/:id/chat", async (c) => {
  const prompt = (await bodyOf(c))?.message
  if (typeof prompt !== "string" || prompt === "") return c.json({ error: 'Send { "message": "…" }.' }, 400)
  const tools = tenants.get(c.req.param("id")).for(aiSdk).live()
  const { text } = await generateText({
    model,
    tools,
    prompt,
    stopWhen: stepCountIs(10),
    abortSignal: c.req.raw.signal,
  })
  return c.json({ text })
})

const server = serve({ fetch: app.fetch, hostname: "127.0.0.1", port: Number(flags.port) }, ({ port }) =>
  console.log(`listening on http://127.0.0.1:${port}`),
)

for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => server.close(() => void tenants.close()))
