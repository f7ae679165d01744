import { existsSync } from "node:fs"
import { dirname } from "node:path"
import { stdioServer, transportContract } from "mcpstore/testing"
import pidtree from "pidtree"
import { expect, test } from "vitest"
import bubblewrap from "../../examples/plugins/bubblewrap.mjs"
import { isAlive, root } from "../support/processes.ts"
import { httpServer, makeSpace, textOf } from "../support/space.ts"

const read = [root, dirname(process.execPath)]

const serve = ({ script }) => ({
  definition: { ...stdioServer(script), options: { read, write: [dirname(script.journal)] } },
})

// That check goes by the server's process id, which means nothing outside its sandbox. The test below stands in for it.
const checks = transportContract({ name: "bubblewrap", plugin: bubblewrap, serve })
for (const check of checks.filter(({ name }) => !name.startsWith("lets go of the server"))) test(check.name, check.run)

const PROBE = `
  import { readFileSync, writeFileSync } from "node:fs"
  import { McpServer } from "@modelcontextprotocol/server"
  import { StdioServerTransport } from "@modelcontextprotocol/server/stdio"
  const [space, url] = process.argv.slice(1)
  const attempts = {
    readGiven: () => readFileSync(space + "/in/a"),
    readOther: () => readFileSync(space + "/private"),
    writeGiven: () => writeFileSync(space + "/out/a", ""),
    writeReadOnly: () => writeFileSync(space + "/in/b", ""),
    network: () => fetch(url),
  }
  const server = new McpServer({ name: "probe", version: "1" })
  for (const [name, attempt] of Object.entries(attempts))
    server.registerTool(name, {}, async () => (await attempt(), { content: [{ type: "text", text: "done" }] }))
  await server.connect(new StdioServerTransport())`

test("a server reaches only the folders that it is given, and no network", async () => {
  const space = makeSpace({ "in/a": "", "out/keep": "", private: "" })
  const { url } = await httpServer()
  const args = ["-C", root, process.execPath, "--input-type=module", "-e", PROBE, space.dir, url]
  const walled = { type: "bubblewrap", command: "env", args, options: { read: [...read, "in"], write: ["out"] } }
  space.write("mcp.json", { mcpServers: { walled, free: { command: "env", args } } })
  const store = await space.open({ plugins: [bubblewrap] })
  const context = store.forStore()
  const possible = async (service) => {
    const names = ["readGiven", "readOther", "writeGiven", "writeReadOnly", "network"]
    const results = await Promise.all(names.map((name) => context.callTool(`${service}_${name}`)))
    return names.filter((_, index) => textOf(results[index]) === "done")
  }

  expect(await possible("walled")).toEqual(["readGiven", "writeGiven"])
  expect([existsSync(space.path("out/a")), existsSync(space.path("in/b"))]).toEqual([true, false])
  expect(await possible("free")).toHaveLength(5)

  const inside = await pidtree(context.getService("walled").pid, { root: true })
  expect(inside.length).toBeGreaterThan(1)
  await store.close()
  await expect.poll(() => inside.filter(isAlive)).toEqual([])
})
