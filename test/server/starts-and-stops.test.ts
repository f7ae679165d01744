import { readdirSync, statSync } from "node:fs"
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client"
import { expect, onTestFinished, test } from "vitest"
import { cli, isAlive } from "../support/processes.ts"
import { makeSpace, stdioServer } from "../support/space.ts"
import { startDaemon } from "./daemon.ts"
import { receiver } from "./receiver.ts"

const spaceWithServer = (service = {}) => {
  const space = makeSpace()
  space.write("mcp.json", { mcpServers: { s: { ...stdioServer({ journal: space.path("journal") }), ...service } } })
  return space
}

test("SIGTERM lets REST and MCP calls finish, ends the streams and the servers, and exits 0", async () => {
  const space = spaceWithServer()
  const daemon = await startDaemon(space)
  const stream = await fetch(`${daemon.url}/api/events`, { headers: { authorization: `Bearer ${daemon.token}` } })
  const calling = daemon.request("POST", "/api/tools/s_sleep/call", { body: { file: space.path("go") } })
  const client = new Client({ name: "test", version: "1" })
  const requestInit = { headers: { authorization: `Bearer ${daemon.token}` } }
  await client.connect(new StreamableHTTPClientTransport(new URL(`${daemon.url}/mcp`), { requestInit }))
  onTestFinished(() => client.close())
  const relayed = client.callTool({ name: "s_sleep", arguments: { file: space.path("go") } })
  await expect.poll(() => space.journal("tools/call")).toHaveLength(2)

  const stopping = daemon.stop()
  const reader = stream.body.pipeThrough(new TextDecoderStream()).getReader()
  for (let text = ""; !text.includes("disconnecting");) text += (await reader.read()).value
  space.write("go", "")
  const { status, body } = await calling
  expect((await relayed).structuredContent.pid).toBe(body.structuredContent.pid)
  expect([status, (await stopping).code, isAlive(body.structuredContent.pid)]).toEqual([200, 0, false])
  expect(space.read(".mcpstore/mcp.json/history/calls-v1-00000001.jsonl")).toContain('"outcome":"ok"')
})

test("a call that never ends delays the exit only by drainSeconds", async () => {
  const space = spaceWithServer({ drainSeconds: 0.1, callTimeoutSeconds: 3600 })
  const daemon = await startDaemon(space)
  const calling = daemon.request("POST", "/api/tools/s_hang/call")
  await expect.poll(() => space.journal("tools/call")).toHaveLength(1)
  expect([(await daemon.stop()).code, (await calling).body.code]).toEqual([0, "CallInterrupted"])
})

test("a second daemon is refused, and after a crash the next starts with the same private token", async () => {
  const space = makeSpace({ "mcp.json": { mcpServers: {} } })
  const env = { MCPSTORE_STATE_DIR: space.path("state") }
  const outcomes = await Promise.allSettled([startDaemon(space, { env }), startDaemon(space, { env })])
  const first = outcomes.find(({ value }) => value).value
  expect(outcomes.find(({ reason }) => reason).reason.message).toContain(
    `exited with 1: error: A daemon already serves ${space.config}, at ${first.url} (pid ${first.child.pid})`,
  )
  first.child.kill("SIGKILL")
  await first.ended

  expect((await startDaemon(space, { env })).token).toBe(first.token)
  const kept = readdirSync(space.path("state"), { recursive: true }).filter((name) => /credentials.*json$/.test(name))
  expect(kept.map((name) => statSync(space.path(`state/${name}`)).mode & 0o777)).toEqual([0o600, 0o600])
})

test("with MCPSTORE_TOKEN and no place for state it runs, and never prints the token", async () => {
  const space = makeSpace({ "mcp.json": { mcpServers: {} }, file: "" })
  const daemon = await startDaemon(space, {
    env: { MCPSTORE_TOKEN: "from-env", MCPSTORE_STATE_DIR: space.path("file") },
  })
  expect(await daemon.get("/api/monitoring/realtime_status")).toMatchObject({ ready: true })
  const { code, stdout, stderr } = await daemon.stop()
  expect([code, (stdout + stderr).includes("from-env")]).toEqual([0, false])
})

test("a busy port, a bad config and unsafe flags each get a clear message and start no server", async () => {
  const space = spaceWithServer()
  const broken = makeSpace({ "mcp.json": "{" })
  const { port } = await receiver()
  for (const [args, code, message] of [
    [["--port", String(port)], 1, `Port ${port} on 127.0.0.1 is in use`],
    [["--port", "0", "-c", broken.config], 2, "mcp.json:1:"],
    [["--port", "70000"], 2, "0 to 65535"],
    [["--port", "0", "--host", "0.0.0.0"], 2, "MCPSTORE_TOKEN"],
    [["--port", "0", "--host", "0.0.0.0", "--open-gateway"], 2, "only with a loopback"],
  ])
    expect(await cli(["serve"].concat(args), { cwd: space.dir })).toMatchObject({
      code,
      stderr: expect.stringContaining(message),
    })
  expect(readdirSync(space.dir)).not.toContain("journal")
})
