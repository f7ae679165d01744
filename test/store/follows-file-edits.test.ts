import { mkdirSync, renameSync, rmSync, symlinkSync } from "node:fs"
import { describe, expect, test } from "vitest"
import { git, isAlive } from "../support/processes.ts"
import { collect, makeSpace, names, stdioServer, whoami } from "../support/space.ts"

const server = (label) => stdioServer({ label, tools: ["whoami", "echo"] })

const swapLink = (space, target, name) => {
  symlinkSync(target, space.path("link.tmp"))
  renameSync(space.path("link.tmp"), space.path(name))
}

/** Each way of saving gives the config's path and a function that publishes a new content. */
const ways = {
  "in-place saves": (space) => ["mcp.json", (content) => space.write("mcp.json", content)],
  "rename saves": (space) => ["mcp.json", (content) => space.save("mcp.json", content)],
  "ConfigMap swaps": (space) => {
    let version = 0
    symlinkSync("..data/mcp.json", space.config)
    const publish = (content) => {
      space.write(`..v${++version}/mcp.json`, content)
      swapLink(space, `..v${version}`, "..data")
      rmSync(space.path(`..v${version - 1}`), { recursive: true, force: true })
    }
    return ["mcp.json", publish]
  },
  "git-sync swaps": (space) => {
    let version = 0
    const publish = (content) => {
      space.write(`worktrees/${++version}/mcp.json`, content)
      swapLink(space, `worktrees/${version}`, "current")
    }
    return ["current/mcp.json", publish]
  },
  "git checkout": (space) => {
    mkdirSync(space.path("origin"))
    git(space.path("origin"), "init", "-b", "main")
    git(space.dir, "clone", "origin", "served")
    const publish = (content) => {
      space.write("origin/mcp.json", content)
      git(space.path("origin"), "add", ".")
      git(space.path("origin"), "commit", "-m", "Edit")
      git(space.path("served"), "fetch")
      git(space.path("served"), "checkout", "--detach", "origin/main")
    }
    return ["served/mcp.json", publish]
  },
}

describe.each(Object.entries(ways))("with %s", (_, prepare) => {
  test("a server is added, changed and removed, and no other restarts", async () => {
    const space = makeSpace()
    const [config, publish] = prepare(space)
    const steady = server("steady")
    publish({ mcpServers: { steady } })
    const context = (await space.open({ config: space.path(config) })).forStore()
    const { pid } = await whoami(context, "steady")

    publish({ mcpServers: { steady, other: server("first") } })
    await context.waitService("other")
    const first = await whoami(context, "other")

    publish({ mcpServers: { steady, other: server("second") } })
    await expect.poll(async () => (await whoami(context, "other")).label).toBe("second")
    await expect.poll(() => isAlive(first.pid)).toBe(false)
    const second = await whoami(context, "other")

    publish({ mcpServers: { steady } })
    await expect.poll(() => names(context.listTools())).toEqual(["steady_echo", "steady_whoami"])
    await expect.poll(() => isAlive(second.pid)).toBe(false)
    expect((await whoami(context, "steady")).pid).toBe(pid)
  })
})

test("editing either mapping file changes an agent's tools and restarts nothing", async () => {
  const space = makeSpace({ "mcp.json": { mcpServers: { a: server("a"), b: server("b") } } })
  const store = await space.open()
  const changes = collect(store, "stateChanged")
  const tools = () => names(store.forAgent("x").listTools())

  space.save("client_services.json", { one: ["a"], two: { other: { service: "b", includeTools: ["e*"] } } })
  space.save("agent_clients.json", { x: ["one"] })
  await expect.poll(tools).toEqual(["a_echo", "a_whoami"])
  space.save("agent_clients.json", { x: ["two"] })
  await expect.poll(tools).toEqual(["other_echo"])
  space.save("client_services.json", { two: { other: { service: "b", excludeTools: ["e*"] } } })
  await expect.poll(tools).toEqual(["other_whoami"])
  rmSync(space.path("agent_clients.json"))
  await expect.poll(tools).toEqual([])
  expect(changes).toEqual([])
})

test("key order, comments, timeouts, filters, monitoring and a backup file restart nothing", async () => {
  const { command, args } = server("a")
  const space = makeSpace({ "mcp.json": { mcpServers: { a: { command, args, env: { A: "1", B: "2" } } } } })
  const store = await space.open()
  const changes = collect(store, "stateChanged")
  const { pid } = await whoami(store.forStore(), "a")

  space.write("mcp.json.bak", { mcpServers: {} })
  const a = { env: { B: "2", A: 1 }, args, type: "stdio", command, callTimeoutSeconds: 9, excludeTools: ["echo"] }
  space.save(
    "mcp.json",
    `// a comment\n${JSON.stringify({ mcpstore: { monitoring: { health_check_seconds: 0.05 } }, mcpServers: { a } })}`,
  )
  const checks = collect(store, "healthChecked")
  await expect.poll(() => checks.length).toBeGreaterThan(1)
  expect(names(store.forStore().listTools())).toEqual(["a_whoami"])
  expect((await whoami(store.forStore(), "a")).pid).toBe(pid)
  expect(changes).toEqual([])
})

test.each([
  ["a ${file:...} secret", { env: { TOKEN: "${file:secret}" } }, (value) => `${value}\n`],
  ["an envFile", { envFile: "secret" }, (value) => `# a comment\nTOKEN=${value}\n`],
])("rotating %s counts as an edit", async (_, keys, written) => {
  const space = makeSpace({
    "mcp.json": { mcpServers: { a: { ...server("a"), ...keys } } },
    secret: written("first-secret"),
  })
  const context = (await space.open()).forStore()
  expect((await whoami(context, "a")).env.TOKEN).toBe("first-secret")
  space.save("secret", written("second-secret"))
  await expect.poll(async () => (await whoami(context, "a")).env.TOKEN).toBe("second-secret")
})

test("a config that does not exist yet is an empty store, and is picked up when it appears", async () => {
  const space = makeSpace()
  const store = await space.open()
  expect(store.status()).toMatchObject({ services: [], diagnostics: [{ severity: "warning" }] })
  space.save("mcp.json", { mcpServers: { a: server("a") } })
  expect(await store.forStore().waitService("a")).toMatchObject({ state: "healthy", toolCount: 2 })
})

test("with watch off, an edit applies on reload", async () => {
  const space = makeSpace({ "mcp.json": { mcpServers: {} } })
  const store = await space.open({ watch: false })
  const accepted = collect(store, "configAccepted")
  space.save("mcp.json", { mcpServers: { a: server("a") } })
  expect(names((await store.reload()).services)).toEqual(["a"])
  await store.reload()
  expect(accepted.map(({ plan }) => plan.services)).toEqual([[{ name: "a", action: "start", fields: [] }]])
})
