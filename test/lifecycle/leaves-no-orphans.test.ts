import { expect, test } from "vitest"
import { isAlive, startProgram } from "../support/processes.ts"
import { makeSpace, stdioServer } from "../support/space.ts"

/** Servers that ignore the end of their stdin and SIGTERM, each under a shell that stays their parent. */
const stubbornSpace = () => {
  const space = makeSpace()
  const wrapped = (label) => {
    const { command, args } = stdioServer({ label, stubborn: true, journal: space.path("journal") })
    return { command: "sh", args: ["-c", '"$@"; true', "wrapper", command, ...args] }
  }
  space.write("mcp.json", { mcpServers: { a: wrapped("a"), b: wrapped("b") } })
  return { space, wrapped, servers: () => space.journal("start").map(({ pid }) => pid) }
}

/** The wrapper, the server, and a descendant that has left the process group. Only Linux can find the last. */
const treeOf = async (context, name) => {
  const server = (await context.callTool(`${name}_whoami`)).structuredContent.pid
  const stray =
    process.platform === "linux" ? [(await context.callTool(`${name}_daemonize`)).structuredContent.pid] : []
  return [context.getService(name).pid, server, ...stray]
}

test("a stop, a replacement, a crash of the wrapper and close each end the whole tree", async () => {
  const { space, wrapped, servers } = stubbornSpace()
  const store = await space.open()
  const context = store.forStore()
  await context.addService({ mcpServers: { c: wrapped("c"), d: wrapped("d") } }).listTools()
  const [a, b, c, d] = await Promise.all(["a", "b", "c", "d"].map((name) => treeOf(context, name)))

  await context.updateService("b", wrapped("replaced"))
  process.kill(c[0], "SIGKILL")
  await context.stopService("a")
  expect(a.filter(isAlive)).toEqual([])
  await expect.poll(() => [...b, ...c].filter(isAlive)).toEqual([])
  expect(d.filter(isAlive)).toEqual(d)

  await store.close()
  expect([...d, ...servers()].filter(isAlive)).toEqual([])
})

test.each(["SIGKILL", "SIGINT"])("%s of the host ends every tree, a frozen one included", async (signal) => {
  const { space } = stubbornSpace()
  const { child, output, ended } = startProgram(`
    import { setupStore } from "mcpstore"
    const context = (await setupStore({ config: ${JSON.stringify(space.config)} })).forStore()
    const treeOf = ${String(treeOf)}
    console.log(JSON.stringify([...await treeOf(context, "a"), ...await treeOf(context, "b")]))`)
  await expect.poll(() => output.stdout).toContain("]")
  const pids = JSON.parse(output.stdout)
  expect(pids.filter(isAlive)).toEqual(pids)
  process.kill(pids[1], "SIGSTOP")
  child.kill(signal)
  expect(await ended).toMatchObject({ signal })
  await expect.poll(() => pids.filter(isAlive)).toEqual([])
})
