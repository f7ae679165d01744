import { readdirSync, rmSync } from "node:fs"
import { build } from "esbuild"
import { expect, test } from "vitest"
import { isAlive, root, startNode } from "../support/processes.ts"
import { httpServer, makeSpace, stdioServer } from "../support/space.ts"

const program = `
  import { setupStore } from "mcpstore"

  const write = async (local) => {
    const answers = []
    for (const config of ["yaml/mcp.yaml", "toml/mcp.toml", "mcp.json"]) {
      const store = await setupStore({ config, logLevel: "info" })
      const context = store.forStore()
      await context.addService({ name: "local", ...local })
      for (const service of ["local", "remote"])
        answers.push((await context.callTool(service + "_echo", { text: service })).content[0].text)
      answers.push((await context.getStats()).calls)
      await store.close()
    }
    return answers
  }

  // The server answers only once the gate exists, so these tools come from the cache.
  const stay = async () => {
    const context = (await setupStore({ config: "mcp.json" })).forStore()
    const cached = context.listTools().map(({ name }) => name)
    ;(await import("node:fs")).writeFileSync("gate", "")
    return { cached, pid: (await context.callTool("local_whoami")).structuredContent.pid }
  }

  const job = process.argv[2] ? write(JSON.parse(process.argv[2])) : stay()
  job.then((outcome) => console.log(JSON.stringify(outcome)))
`

test.each([
  ["esm", "app.mjs"],
  ["cjs", "app.cjs"],
])("a program bundled as %s runs away from node_modules", async (format, app) => {
  const { url } = await httpServer({ tools: ["echo"] })
  const space = makeSpace({
    gate: "",
    "mcp.json": `// Kept.\n{ "mcpServers": { "remote": { "url": "${url}" } } }`,
    "yaml/mcp.yaml": `mcpServers:\n  remote:\n    url: ${url}\n`,
    "toml/mcp.toml": `[mcpServers.remote]\nurl = "${url}"\n`,
  })
  const stdin = { contents: program, resolveDir: root }
  await build({ stdin, bundle: true, platform: "node", format, outfile: space.path(app), logLevel: "silent" })
  const options = { cwd: space.dir, env: { NODE_PATH: "" } }

  const local = stdioServer({ tools: ["echo", "whoami"], gate: space.path("gate"), stubborn: true })
  const { code, stdout, stderr } = await startNode([app, JSON.stringify(local)], options).ended
  expect(stderr).toContain("healthy")
  expect(stderr).not.toMatch(/warn|error/i)
  expect([code, JSON.parse(stdout)]).toEqual([0, [1, 2, 3].flatMap(() => ["local", "remote", 2])])
  for (const file of ["mcp.json", "yaml/mcp.yaml", "toml/mcp.toml"]) expect(space.read(file)).toContain("local")
  expect(readdirSync(space.path(".mcpstore/mcp.json/cache"))).toHaveLength(2)

  rmSync(space.path("gate"))
  const { child, output } = startNode([app], options)
  await expect.poll(() => output.stdout).toContain("pid")
  const { cached, pid } = JSON.parse(output.stdout)
  expect([cached.toSorted(), isAlive(pid)]).toEqual([["local_echo", "local_whoami", "remote_echo"], true])
  child.kill("SIGKILL")
  await expect.poll(() => isAlive(pid)).toBe(false)
})

test("outside a bundle, no global require is defined", async () => {
  const space = makeSpace({ "app.mjs": `import "${root}dist/sdk/index.js"\nconsole.log(typeof require)` })
  expect((await startNode([space.path("app.mjs")]).ended).stdout.trim()).toBe("undefined")
})
