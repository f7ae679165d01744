import { expect, test } from "vitest"
import { isAlive } from "../support/processes.ts"
import { collect, failureOf, httpServer, makeSpace, stdioServer, whoami } from "../support/space.ts"

const start = async (keys = {}, script = {}) => {
  const space = makeSpace()
  const server = (label, more = {}) => ({
    ...stdioServer({ label, tools: ["whoami", "sleep", "hang"], journal: space.path("journal"), ...script, ...more }),
    ...keys,
  })
  space.write("mcp.json", { mcpServers: { s: server("original") } })
  const store = await space.open()
  const edit = (s) => space.save("mcp.json", { mcpServers: { s } })
  const living = () =>
    space
      .journal("start")
      .filter(({ pid }) => isAlive(pid))
      .map(({ label }) => label)
  return { space, store, server, edit, living, context: store.forStore() }
}

const keepCalling = (context) => {
  const tally = { served: 0, failures: [], label: undefined, running: true }
  const caller = async () => {
    while (tally.running && tally.served < 5e6) {
      await context.callTool("s_sleep", { ms: 5 }).then(
        ({ structuredContent }) => Object.assign(tally, { served: tally.served + 1, label: structuredContent.label }),
        (error) => Object.assign(tally, { failures: [...tally.failures, error], running: false }),
      )
    }
  }
  const callers = Promise.all([caller(), caller(), caller()])
  return { tally, stop: () => ((tally.running = false), callers) }
}

test("fifty edits under continuous calls, some of them broken, fail no call and leave one process", async () => {
  const { store, context, server, edit, space, living } = await start()
  const { tally, stop } = keepCalling(context)
  const breakages = [
    (n) => edit({ command: `no-such-command-${n}` }),
    (n) => edit(server(`exits ${n}`, { exitCode: 1 })),
    (n) => edit({ ...server(`invalid ${n}`), args: n }),
    (n) => space.save("mcp.json", `{ "mcpServers": { ${n}`),
    (n) => edit(server(`hangs ${n}`, { gate: space.path("never") })),
  ]
  for (let n = 1; n <= 50; n++) {
    const { attemptedRevision } = store.status()
    if (n % 3 === 0) breakages[(n / 3) % breakages.length](n)
    else edit(server(`edit ${n}`))
    await expect.poll(() => store.status().attemptedRevision).not.toBe(attemptedRevision)
    if (n % 3 === 2) await expect.poll(() => tally.failures[0] ?? tally.label).toBe(`edit ${n}`)
  }
  await stop()
  expect(tally.failures).toEqual([])
  expect(tally.served).toBeGreaterThan(50)
  await expect.poll(living).toEqual(["edit 50"])
})

test("a two-second call in flight finishes on the old process", async () => {
  const { context, server, edit, space, living } = await start()
  const slow = context.callTool("s_sleep", { ms: 2000 })
  const held = context.callTool("s_sleep", { file: space.path("release") })
  edit(server("new"))
  await expect.poll(async () => (await whoami(context, "s")).label).toBe("new")
  expect((await slow).structuredContent.label).toBe("original")
  expect(living()).toEqual(["original", "new"])
  space.write("release", "")
  expect((await held).structuredContent.label).toBe("original")
  await expect.poll(living).toEqual(["new"])
})

test("a broken edit leaves the old server serving, says so, and is retried", async () => {
  const { context, server, edit, space } = await start()
  const { pid } = await whoami(context, "s")
  edit({ ...server("fixed"), cwd: "not-yet" })
  await expect
    .poll(() => context.getService("s"))
    .toMatchObject({ state: "healthy", reason: "previous-definition", error: expect.stringContaining("not-yet"), pid })

  process.kill(pid, "SIGKILL")
  await expect.poll(() => context.getService("s").pid ?? pid).not.toBe(pid)
  expect((await whoami(context, "s")).label).toBe("original")

  space.write("not-yet/file", "")
  await expect.poll(async () => (await whoami(context, "s")).label).toBe("fixed")
  expect(context.getService("s").reason).toBeUndefined()
})

test("undoing a broken edit restarts nothing", async () => {
  const { context, server, edit, space } = await start()
  edit({ command: "no-such-command" })
  await expect.poll(() => context.getService("s").reason).toBe("previous-definition")
  edit(server("original"))
  await expect.poll(() => context.getService("s").reason).toBeUndefined()
  expect(space.journal("start")).toHaveLength(1)
})

test("stop-first never runs two at once, fails no call, and goes back when the new one fails", async () => {
  const lock = makeSpace().path("lock")
  const { context, server, edit, living, store } = await start({ replace: "stop-first" }, { lock })
  const warnings = collect(store, "warning")
  const { tally, stop } = keepCalling(context)
  edit(server("second"))
  await expect.poll(() => tally.label).toBe("second")
  expect(warnings).toEqual([])

  edit(server("broken", { exitCode: 1 }))
  await expect.poll(() => context.getService("s")).toMatchObject({ state: "healthy", reason: "previous-definition" })
  expect((await whoami(context, "s")).label).toBe("second")
  await stop()
  expect(tally.failures).toEqual([])
  expect(living()).toEqual(["second"])
})

test("removal unpublishes at once and then drains, for drainSeconds at most", async () => {
  const { context, space, living } = await start({ drainSeconds: 1 })
  const stuck = failureOf(context.callTool("s_hang"))
  await context.deleteService("s")
  expect([context.listTools(), context.listServices()]).toEqual([[], []])
  expect(await stuck).toMatchObject({ code: "CallInterrupted" })
  await expect.poll(living).toEqual([])
  expect(space.journal("tools/call")).toHaveLength(1)
})

test("closing lets a call in flight finish", async () => {
  const { context, store, space, living } = await start()
  const held = context.callTool("s_sleep", { file: space.path("release") })
  const closing = store.close()
  await expect.poll(() => context.getService("s").state).toBe("disconnecting")
  space.write("release", "")
  expect((await held).structuredContent.label).toBe("original")
  await closing
  expect(living()).toEqual([])
})

test("a service removed while it starts is shut down, and its waiting call is told", async () => {
  const { context, server, space, living } = await start()
  await context.addService({ name: "slow", ...server("slow", { gate: space.path("never") }) })
  await expect.poll(living).toContain("slow")
  const waiting = failureOf(context.callTool("slow_whoami"))
  await context.deleteService("slow")
  expect(await waiting).toMatchObject({ code: "ToolNotFound" })
  await expect.poll(living).toEqual(["original"])
})

test("a stop changes no file, and holds until a restart or an edit of that definition", async () => {
  const { context, store, server, living } = await start()
  const { acceptedRevision } = store.status()
  await context.stopService("s")
  expect([living(), context.listTools(), store.status().acceptedRevision]).toEqual([[], [], acceptedRevision])
  await context.addService({ name: "other", url: (await httpServer()).url }).listTools()
  expect(context.getService("s")).toMatchObject({ state: "disconnected", reason: "stopped" })

  await context.restartService("s")
  const { pid } = context.getService("s")
  await context.restartService("s")
  expect((await whoami(context, "s")).pid).not.toBe(pid)

  await context.stopService("s")
  expect((await context.updateService("s", server("edited")).callTool("s_whoami")).structuredContent.label).toBe(
    "edited",
  )
})

test("an edit to a server that needs a login leaves the old one serving, and says what is needed", async () => {
  const { context, edit } = await start()
  edit({ url: (await httpServer({ authorize: () => false })).url })
  await expect
    .poll(() => context.getService("s"))
    .toMatchObject({ reason: "previous-definition", error: expect.stringContaining("needs a login") })
  expect((await whoami(context, "s")).label).toBe("original")
})
