import { createTenants } from "mcpstore"
import { defineTransport } from "mcpstore/plugin"
import { http } from "mcpstore/transports"
import { expect, onTestFinished, test } from "vitest"
import { logIn, protectedSpace, userOf } from "../oauth/authority.ts"
import { isAlive, startProgram } from "../support/processes.ts"
import { failureOf, httpServer, stdioServer } from "../support/space.ts"

test("a transport that wraps a command leaves no orphan when its host is killed", async () => {
  const { child, output } = startProgram(`
    import { setupStore } from "mcpstore"
    import { defineTransport } from "mcpstore/plugin"
    import { stdio } from "mcpstore/transports"
    const open = (options, context) => stdio.open({ ...options, env: { WRAPPED: "yes" } }, context)
    const store = await setupStore({
      config: { mcpServers: { s: { type: "wrapped", ...${JSON.stringify(stdioServer({ stubborn: true }))} } } },
      plugins: [defineTransport({ name: "wrapped", options: stdio.options, open })],
    })
    console.log(JSON.stringify((await store.forStore().callTool("s_whoami")).structuredContent))`)
  await expect.poll(() => output.stdout).toContain("\n")
  const { pid, env } = JSON.parse(output.stdout)
  expect(env.WRAPPED).toBe("yes")
  child.kill("SIGKILL")
  await expect.poll(() => isAlive(pid)).toBe(false)
})

/** Posts each message with our fetch, and takes the reply's JSON as the answer. */
const posting = defineTransport({
  name: "posting",
  options: http.options,
  login: http.login,
  guarded: true,
  open: async (options, context) => {
    const { fetch, explain } = await http.fetch(options, context)
    let session = {}
    const wire = {
      explain,
      start: async () => undefined,
      close: async () => undefined,
      send: async (message) => {
        const headers = {
          "content-type": "application/json",
          accept: "application/json, text/event-stream",
          ...session,
        }
        const response = await fetch(options.url, { method: "POST", headers, body: JSON.stringify(message) })
        if (response.headers.has("mcp-session-id"))
          session = { "mcp-session-id": response.headers.get("mcp-session-id") }
        const [answer] = /\{.*\}/.exec(await response.text()) ?? []
        if (answer) wire.onmessage(JSON.parse(answer))
      },
    }
    return wire
  },
})

test("a transport over our fetch gets the OAuth login", async () => {
  const { open } = await protectedSpace({ definition: { type: "posting" } })
  const context = await open({ plugins: [posting] })
  expect(await failureOf(context.callTool("s_whoami"))).toMatchObject({ code: "LoginRequired" })
  await logIn(context)
  expect(await userOf(context)).toBe("ada")
})

test("a transport over our fetch keeps tenants off private addresses", async () => {
  const server = await httpServer()
  const tenants = createTenants({ plugins: [posting] })
  onTestFinished(() => tenants.close())
  await tenants.sync("ann", { mcpServers: { s: { type: "posting", url: server.url } } })
  expect((await tenants.ready("ann")).getService("s")).toMatchObject({
    state: "unreachable",
    error: expect.stringMatching(/private|public/),
  })
})
