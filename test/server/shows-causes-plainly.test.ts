import { expect, test } from "vitest"
import { cli, startCli } from "../support/processes.ts"
import { makeSpace, stdioServer } from "../support/space.ts"
import { startDaemon } from "./daemon.ts"

test("status gives a crash's message without its stack, and paths that are no secret", async () => {
  const space = makeSpace({ "crash.mjs": 'const deep = (n) => (n ? deep(n - 1) : JSON.parse("{ no"))\ndeep(20)' })
  const told = stdioServer({ stderr: "$PATH $DATA $HOOK $KEY", exitCode: 1 })
  const env = {
    PATH: "/opt/tools/bin:/bin",
    DATA: space.path("data.db"),
    HOOK: "/services/T0/B0/abcdefgh",
    KEY: "${A_KEY}",
  }
  space.write("mcp.json", {
    mcpServers: {
      crash: { command: process.execPath, args: ["crash.mjs"], cwd: "." },
      absent: { command: "${HOME}/server" },
      told: { ...told, env },
    },
  })
  const { stdout } = await cli(["status", "-c", space.config], {
    env: { HOME: space.dir, A_KEY: "a-secret-of-some-length" },
  })
  expect(stdout).toMatch(/crash: the process exited with code 1[^]*SyntaxError: /)
  expect(stdout).not.toMatch(/^\s+at |Node\.js v/m)
  expect(stdout).toContain(`the command ${space.dir}/server does not exist`)
  expect(stdout).toContain(`/opt/tools/bin:/bin ${space.path("data.db")} ******** ********`)
})

test("a secret of digits is masked, and a bare variable or a port is not", async () => {
  const space = makeSpace({
    "mcp.yaml": `mcpServers:
  a: { url: "https://a.example/mcp", disabled: true, oauth: { clientSecret: 731122334455, callbackPort: 8123 } }
  b: { command: x, disabled: true, env: { A: $API_KEY, B: $3cr3tWord } }
mcpstore:
  tokens: [{ role: viewer, secret: 99887766554433 }]
`,
  })
  const shown = (await space.open({ config: space.path("mcp.yaml") })).forStore().showConfig()
  expect(shown.mcpServers.a.oauth).toEqual({ clientSecret: "********", callbackPort: 8123 })
  expect(shown.mcpServers.b.env).toEqual({ A: "$API_KEY", B: "********" })
  expect(shown.mcpstore.tokens).toEqual([{ role: "viewer", secret: "********" }])
})

test("logs shows a server's output, with or without a daemon, and follows it", async () => {
  const config = (stderr, more) => ({
    mcpServers: { db: stdioServer({ stderr, ...more }), other: stdioServer({ stderr: "other" }) },
  })
  const space = makeSpace({ "mcp.json": config("no disk \u001b[2J", { exitCode: 1 }) })
  const logs = ["logs", "db", "-c", space.config]
  expect(await cli(logs)).toMatchObject({ code: 0, stdout: "no disk \\u001b[2J\n" })
  expect(await cli(["logs", "bd", "-c", space.config])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('no service "bd"'),
  })

  space.save("mcp.json", config("first"))
  const daemon = await startDaemon(space, { args: ["--summary"] })
  await expect.poll(() => daemon.output.stderr).toMatch(/^\n.*mcp.json at revision[^]*db\s+healthy/)
  const following = startCli([...logs, "--follow"])
  await expect.poll(() => following.output.stdout).toBe("first\n")
  await daemon.request("POST", "/api/services/other/restart")
  space.save("mcp.json", config("second"))
  await expect.poll(() => following.output.stdout).toBe("first\nsecond\n")
  following.child.kill("SIGINT")
  expect(await following.ended).toMatchObject({ code: 0, stderr: "" })
})
