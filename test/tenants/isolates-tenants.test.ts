import { existsSync, readdirSync } from "node:fs"
import { createTenants } from "mcpstore"
import { expect, onTestFinished, test, vi } from "vitest"
import { failureOf, httpServer, makeSpace, names, stdioServer, whoami } from "../support/space.ts"

const open = (options) => {
  const tenants = createTenants(options)
  onTestFinished(() => tenants.close())
  return tenants
}

const byCredential = ({ authorization = "" }) => {
  const user = authorization.replace("Bearer token-of-", "")
  return ["ann", "bob"].includes(user) && { label: user, tools: ["whoami", `only_${user}`] }
}

test.each(["headers", "the auth hook"])(
  "two tenants on one URL, told apart by %s, share no tools, results or cache",
  async (how) => {
    const space = makeSpace({ gate: "" })
    const server = await httpServer({ era: "modern", authorize: byCredential })
    const credential = (id) => ({ Authorization: `Bearer token-of-${id}` })
    const options = {
      load: (id) => ({ mcpServers: { s: { url: server.url, ...(how === "headers" && { headers: credential(id) }) } } }),
      ...(how !== "headers" && { auth: ({ tenant }) => credential(tenant) }),
      allow: { privateNetwork: true },
      stateDir: space.dir,
    }
    const lists = (tenants) =>
      Promise.all(["ann", "bob"].map(async (id) => names((await tenants.ready(id)).listTools())))
    const expected = [
      ["s_only_ann", "s_whoami"],
      ["s_only_bob", "s_whoami"],
    ]

    const first = open(options)
    expect(await lists(first)).toEqual(expected)
    expect([(await whoami(first.get("ann"), "s")).label, (await whoami(first.get("bob"), "s")).label]).toEqual([
      "ann",
      "bob",
    ])
    expect(await failureOf(first.get("ann").callTool("s_only_bob"))).toMatchObject({ code: "ToolNotFound" })
    await first.close()

    await server.close()
    await httpServer({ port: server.port, gate: space.path("never") })
    const second = open(options)
    expect(await lists(second)).toEqual(expected)
    expect((await second.ready("eve", { timeoutMs: 200 })).listTools()).toEqual([])

    const records = () => readdirSync(space.dir, { recursive: true }).filter((name) => name.includes("tools-"))
    expect(records()).toHaveLength(2)
    await second.close()
    await open(options).remove("ann")
    expect(records()).toHaveLength(1)
  },
)

test("a tenant cannot start a command, or read the host's environment or files", async () => {
  const space = makeSpace({ secret: "the-host's-secret" })
  const { url, received } = await httpServer()
  vi.stubEnv("HOST_SECRET", "the-host's-secret")
  const local = stdioServer({ journal: space.path("journal") })
  const mcpServers = {
    command: local,
    typed: { type: "stdio", options: local },
    fallback: { url: `${url}/x`, fallbacks: [local] },
    variable: { url, headers: { Key: "${HOST_SECRET}" } },
    dialect: { url: `${url}?key={env:HOST_SECRET}` },
    file: { url, headers: { Key: `\${file:${space.path("secret")}}` } },
    envFile: { url, envFile: space.path("secret") },
    memory: { type: "memory", options: { server: {} } },
  }
  const tenants = open({ allow: { privateNetwork: true } })
  const { diagnostics } = await tenants.sync("eve", { mcpServers, mcpstore: { plugins: ["./mine.js"] } })
  expect(diagnostics.map(({ message }) => message)).toEqual(
    Object.keys(mcpServers).map((name) => expect.stringMatching(`"${name}".*does not allow`)),
  )
  expect(new Set((await tenants.ready("eve")).listServices().map(({ reason }) => reason))).toEqual(
    new Set(["misconfigured"]),
  )
  expect([received, existsSync(space.path("journal"))]).toEqual([[], false])
  expect(await failureOf(tenants.get("eve").addService({ name: "x", ...local }))).toMatchObject({ code: "ReadOnly" })
})

test("a host that allows commands still keeps its environment", async () => {
  vi.stubEnv("HOST_SECRET", "the-host's-secret")
  const tenants = open({ allow: { stdio: true } })
  const server = stdioServer()
  await tenants.sync("ann", {
    mcpServers: {
      plain: server,
      inherits: { ...server, inheritEnv: true },
      sly: { ...server, options: { inheritEnv: true } },
    },
  })
  const context = await tenants.ready("ann")
  expect(context.getService("inherits").reason).toBe("misconfigured")
  for (const name of ["plain", "sly"]) expect((await whoami(context, name)).env.HOST_SECRET).toBeUndefined()
})

test("a tenant reaches no loopback address however it is written, while the host's own services do", async () => {
  let requests = 0
  const { port, url } = await httpServer({ authorize: () => ++requests > 0 })
  const hosts = ["127.0.0.1", "localhost", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]"]
  const mcpServers = {
    ...Object.fromEntries(hosts.map((host, n) => [`s${n}`, { url: `http://${host}:${port}/mcp` }])),
    sse: { type: "sse", url },
    fallback: { url, fallbacks: [{ url }] },
  }
  const tenants = open({ services: { own: { url: (await httpServer({ tools: ["echo"] })).url } } })
  await tenants.sync("eve", { mcpServers })
  const context = await tenants.ready("eve")
  expect(names(context.listTools())).toEqual(["own_echo"])
  for (const name of Object.keys(mcpServers)) expect(context.getService(name).error).toContain("not a public address")
  expect(requests).toBe(0)
})
