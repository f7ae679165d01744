import { expect, test } from "vitest"
import { cli, isAlive, startCli } from "../support/processes.ts"
import { makeSpace, stdioServer } from "../support/space.ts"
import { call, callText, connectStdio, eras, follow, rpc, toolNames } from "./clients.ts"

const spaceWith = () => {
  const space = makeSpace({ "client_services.json": { c: ["mine"] }, "agent_clients.json": { ann: ["c"] } })
  const server = (label, tools) => stdioServer({ label, tools, journal: space.path("journal") })
  const mcpServers = {
    mine: server("mine", ["whoami", "elicit", "announce"]),
    theirs: server("theirs", ["echo"]),
    lazy: { ...server("lazy", ["add"]), start: "lazy" },
  }
  space.write("mcp.json", { mcpServers })
  return space
}

test.each(eras)("a %s client gets one agent's view, which follows the files", async (era) => {
  const space = spaceWith()
  const onElicitation = () => ({ action: "decline" })
  const client = await connectStdio(space, era, { args: ["--agent", "ann"], onElicitation })
  await expect.poll(() => toolNames(client)).toEqual(["mine_announce", "mine_elicit", "mine_whoami"])
  expect((await call(client, "mine_elicit")).structuredContent).toEqual({ action: "decline" })

  const uri = "test://mine/readme"
  const stop = await follow(client, [uri])
  await call(client, "mine_announce", { method: "notifications/resources/updated", uri })
  await expect.poll(() => client.heard("resources/updated")).toMatchObject([{ params: { uri } }])

  const before = client.heard("tools/list_changed").length
  space.save("client_services.json", { c: ["mine", "lazy"] })
  await expect.poll(() => client.heard("tools/list_changed").length).toBeGreaterThan(before)
  expect(await toolNames(client)).toContain("lazy_add")
  expect(new Set(space.journal("start").map(({ label }) => label))).toEqual(new Set(["mine", "lazy"]))

  const unsubscribed = space.journal("resources/unsubscribe").length
  await stop()
  await expect.poll(() => space.journal("resources/unsubscribe")).toHaveLength(unsubscribed + 1)
})

test.each([
  ["the end of its input", (child) => child.stdin.end()],
  ["SIGTERM", (child) => child.kill("SIGTERM")],
])("%s ends it and its servers, and stdout holds only MCP", async (_, stop) => {
  const space = spaceWith()
  const { child, ended, output } = startCli(["gateway", "-c", space.config], { env: { MCPSTORE_LOG: "debug" } })
  child.stdin.write('not JSON\n{"jsonrpc":"2.0","id":1,"method":"ping"}\n')
  await expect.poll(() => space.journal("tools/list")).toHaveLength(3)
  await expect.poll(() => output.stdout).not.toBe("")
  stop(child)
  const { code, stdout } = await ended
  expect([code, JSON.parse(stdout)]).toEqual([0, { jsonrpc: "2.0", id: 1, result: {} }])
  expect(space.journal("start").filter(({ pid }) => isAlive(pid))).toEqual([])
})

test("SIGTERM lets a call in flight finish", async () => {
  const space = makeSpace()
  space.write("mcp.json", { mcpServers: { s: stdioServer({ journal: space.path("journal") }) } })
  const { child, ended, output } = startCli(["gateway", "-c", space.config], { env: { MCPSTORE_LOG: "debug" } })
  const params = { name: "s_sleep", arguments: { file: space.path("go") } }
  child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params })}\n`)
  await expect.poll(() => space.journal("tools/call")).toHaveLength(1)
  child.kill("SIGTERM")
  await expect.poll(() => output.stderr).toContain("disconnecting")
  space.write("go", "")
  const { code, stdout } = await ended
  expect([code, JSON.parse(stdout)]).toMatchObject([0, { id: 1, result: { content: [{ type: "text" }] } }])
  expect(stdout).not.toContain("isError")
})

test.each(eras)("a %s client's calls in flight are answered after its input has ended", async (era) => {
  const space = makeSpace()
  space.write("mcp.json", { mcpServers: { s: stdioServer({ journal: space.path("journal") }) } })
  const lines = [
    callText(era, "s_hang", "{}", 1),
    JSON.stringify({ jsonrpc: "2.0", method: "notifications/cancelled", params: { requestId: 1 } }),
    callText(era, "s_sleep", JSON.stringify({ file: space.path("go") }), 2),
  ]
  // The last line has no newline.
  const { ended } = startCli(["gateway", "-c", space.config], { input: lines.join("\n") })
  await expect.poll(() => space.journal("tools/call").map(({ name }) => name)).toContain("sleep")
  space.write("go", "")
  const { code, stdout } = await ended
  expect([code, JSON.parse(stdout)]).toMatchObject([0, { id: 2, result: { structuredContent: { argv: [] } } }])
})

test("a question that a client can no longer answer is refused, and its call ends", async () => {
  const clientInfo = { name: "test-client", version: "1.0.0" }
  const greeting = rpc("initialize", { protocolVersion: "2025-11-25", capabilities: { elicitation: {} }, clientInfo })
  const input = `${JSON.stringify(greeting)}\n${callText("legacy", "mine_elicit", "{}", 2)}\n`
  const { code, stdout } = await cli(["gateway", "-c", spaceWith().config], { input })
  const messages = stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line))
  const answer = messages.find(({ id, method }) => id === 2 && method === undefined)
  expect([code, answer]).toMatchObject([0, { id: 2, result: { structuredContent: { refused: expect.any(String) } } }])
})

test("an unknown agent is a usage error", async () => {
  const { code, stdout, stderr } = await cli(["gateway", "-c", spaceWith().config, "--agent", "anne"])
  expect([code, stdout]).toEqual([2, ""])
  expect(stderr).toContain('Did you mean "ann"?')
})
