import { describe, expect, test } from "vitest"
import { cli, startCli } from "../support/processes.ts"
import { makeSpace, names, stdioServer } from "../support/space.ts"
import { startDaemon } from "./daemon.ts"
import { receiver } from "./receiver.ts"

const start = async (withDaemon) => {
  const space = makeSpace({
    "mcp.json": {
      mcpServers: { s: stdioServer({ tools: ["whoami", "fail", "big"] }), bad: stdioServer({ exitCode: 1 }) },
    },
    "client_services.json": { c: { mine: { service: "s", includeTools: ["whoami"] } } },
    "agent_clients.json": { ann: ["c"] },
  })
  // The commands are not given this token, and must find their own way in.
  const daemon = withDaemon ? await startDaemon(space, { env: { MCPSTORE_TOKEN: "admin" } }) : undefined
  await daemon?.get("/api/ready")
  const run = (...args) => cli(args, { cwd: space.dir })
  return { space, daemon, run, json: async (...args) => JSON.parse((await run(...args, "--json")).stdout) }
}

describe.each([
  ["with a daemon", true],
  ["without a daemon", false],
])("%s", (_, withDaemon) => {
  test("status, tools and call print what the library returns", async () => {
    const { daemon, json } = await start(withDaemon)
    const [status, tools, result] = await Promise.all([
      json("status"),
      json("tools", "--agent", "ann"),
      json("call", "mine_whoami", "--agent", "ann"),
    ])
    expect(status.services).toMatchObject([{ state: "healthy", toolCount: 3 }, { error: expect.any(String) }])
    expect(names(tools)).toEqual(["mine_whoami"])
    expect(result.structuredContent.pid === status.services[0].pid).toBe(withDaemon)
    if (daemon) expect(await daemon.get("/api/calls")).toMatchObject([{ agent: "ann", tool: "whoami" }])
  })

  test("failures have their exit codes, and large output arrives whole through a slow pipe", async () => {
    const { space, run } = await start(withDaemon)
    const big = startCli(["call", "s_big", '{"bytes": 3000000}'], { cwd: space.dir })
    big.child.stdout.pause()
    const [failed, hidden, stranger] = await Promise.all([
      run("call", "s_fail"),
      run("call", "s_big", "--agent", "ann", "--json"),
      run("tools", "--agent", "anne"),
    ])
    expect(failed).toMatchObject({ code: 1, stdout: "It failed.\n" })
    expect([hidden.code, JSON.parse(hidden.stdout).error.code]).toEqual([1, "ToolNotFound"])
    expect(stranger).toMatchObject({ code: 2, stderr: expect.stringContaining('Did you mean "ann"?') })
    big.child.stdout.resume()
    const { code, stdout } = await big.ended
    expect([code, stdout.length]).toEqual([0, 3_000_001])
  })
})

test("restart replaces the daemon's server, and says so when there is no daemon", async () => {
  const { space, daemon, run, json } = await start(true)
  const env = { MCPSTORE_SOURCE: "postgres:///never-opened" }
  expect(await cli(["restart", "s"], { cwd: space.dir, env })).toMatchObject({ code: 2 })
  const before = await daemon.get("/api/services/s")
  const after = await json("restart", "s")
  expect([after.state, after.pid === before.pid]).toEqual(["healthy", false])
  await daemon.stop()
  expect(await run("restart", "s")).toMatchObject({ code: 1, stderr: expect.stringContaining("mcpstore serve") })
})

test("a command that runs once posts no alert, which nothing would ever resolve", async () => {
  const hook = await receiver()
  const alerts = { webhook: { url: hook.url }, rules: { serviceDown: { forSeconds: 0 } } }
  const space = makeSpace({ "mcp.json": { mcpServers: { s: { command: "./missing" } }, mcpstore: { alerts } } })
  const { stdout } = await cli(["status", "--json"], { cwd: space.dir })
  expect(JSON.parse(stdout)).toMatchObject({ diagnostics: [], services: [{ state: "unreachable" }] })
  expect(hook.posts).toEqual([])
})
