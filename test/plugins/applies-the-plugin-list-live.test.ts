import { expect, test } from "vitest"
import { collect, stdioServer, textOf, whoami } from "../support/space.js"
import { adapterPlugin, errorsOf, exporting, greeterPlugin, makeProject } from "./support.js"

const config = (plugins, mcpServers = { hi: { type: "greeter" } }) => ({ mcpServers, mcpstore: { plugins } })
const greeter = (greeting) => ["./greeter.mjs", { greeting }]
const project = (plugins, files = {}) =>
  makeProject({ "greeter.mjs": greeterPlugin, "mcp.json": config(plugins), ...files })
const greet = async (store) => textOf(await store.forStore().callTool("hi_greet"))
const greetings = (space, method) => space.journal(method).map(({ greeting }) => greeting)

test("starts a service that waited for its transport, and restarts no other", async () => {
  const servers = { hi: { type: "greeter" }, other: stdioServer() }
  const space = project([], { "mcp.json": config([], servers) })
  const store = await space.open()
  const { pid } = await whoami(store.forStore(), "other")
  expect(store.forStore().getService("hi")).toMatchObject({ state: "disconnected", reason: "misconfigured" })

  space.save("mcp.json", config(["./greeter.mjs"], servers))
  await expect.poll(() => store.forStore().getService("hi").state).toBe("healthy")
  expect(await greet(store)).toBe("hello")
  expect(errorsOf(store)).toEqual([])
  expect((await whoami(store.forStore(), "other")).pid).toBe(pid)
})

test("moves a service to a plugin's new options with no gap", async () => {
  const space = project([greeter("one")])
  const store = await space.open()
  const accepted = collect(store, "configAccepted")
  expect(await greet(store)).toBe("one")

  space.save("mcp.json", config([greeter("two")]))
  await expect.poll(() => greet(store)).toBe("two")
  await expect.poll(() => greetings(space, "unload")).toEqual(["one"])
  expect(accepted.flatMap(({ diagnostics }) => diagnostics)).toEqual([])
})

test("loads nothing again for an edit that leaves a plugin's options alone", async () => {
  const space = project([greeter("one")], { "a.mjs": adapterPlugin("a") })
  const store = await space.open()
  space.save("mcp.json", config(["./a.mjs", greeter("one")]))
  await expect.poll(() => store.forStore().for("a").listTools()).toBe("a")
  expect(greetings(space, "load")).toEqual(["one"])
  expect(greetings(space, "close")).toEqual([])
})

test.each([
  ["options that its schema refuses", 5, /greeter\.mjs" failed: its options are invalid: greeting: .*previous options/],
  ["options with which it throws", "explode", /greeter\.mjs" failed: it exploded\. It runs on with its previous/],
  ["an unset variable", "${NO_SUCH_VARIABLE}", /NO_SUCH_VARIABLE/],
])("keeps a plugin running when it is given %s", async (_, greeting, message) => {
  const space = project([greeter("one")])
  const store = await space.open()
  space.save("mcp.json", config([greeter(greeting)]))
  await expect.poll(() => errorsOf(store)).toEqual([expect.stringMatching(message)])
  await store.forStore().restartService("hi")
  expect(await greet(store)).toBe("one")
  expect(greetings(space, "unload")).toEqual([])

  space.save("mcp.json", config([greeter("two")]))
  await expect.poll(() => greet(store)).toBe("two")
  await expect.poll(() => greetings(space, "unload")).toEqual(["one"])
  expect(errorsOf(store)).toEqual([])
})

test("unloads a plugin that is removed, and stalls the entries that need it", async () => {
  const space = project([greeter("one")])
  const store = await space.open()
  space.save("mcp.json", config([]))
  await expect.poll(() => greetings(space, "unload")).toEqual(["one"])
  await expect.poll(() => errorsOf(store)).toEqual([expect.stringContaining('no transport "greeter"')])
  expect(await greet(store)).toBe("one")
})

test("ends a burst of edits with the last options loaded and all the others unloaded", async () => {
  const space = project([greeter("0")])
  const store = await space.open({ watch: false })
  const reloads = []
  for (let round = 1; round <= 20; round++) {
    space.save("mcp.json", config(round % 7 === 0 ? [] : [greeter(round % 3 === 0 ? "explode" : String(round))]))
    reloads.push(store.reload())
    if (round % 2 === 0) await Promise.all(reloads)
  }
  await expect.poll(() => greet(store)).toBe("20")
  const alive = () => greetings(space, "load").filter((each) => !greetings(space, "unload").includes(each))
  await expect.poll(alive).toEqual(["20"])
  expect(errorsOf(store)).toEqual([])
})

test("unloads a plugin only after its services have closed", async () => {
  const space = project([greeter("one")])
  await (await space.open()).close()
  const methods = space.read("journal").match(/(?<="method":")\w+/g)
  expect(methods).toEqual(["load", "close", "unload"])
})

test("gives a monitor the events of the store's closing, and then closes it", async () => {
  const monitor = exporting(`defineMonitor({ name: "last", setup: () => {
    let state
    return {
      onEvent: (event) => (state = event.to ?? state),
      close: async () => (await import("node:fs")).writeFileSync(new URL("./last", import.meta.url), state),
    }
  } })`)
  const space = project([greeter("one"), "./last.mjs"], { "last.mjs": monitor })
  await (await space.open()).close()
  expect(space.read("last")).toBe("disconnected")
})

test("reads a mapping file in a format that the config's own plugin brings", async () => {
  const format = exporting(`defineFormat({ name: "words", extensions: [".words"], parse: (text) => {
    const [key, ...list] = text.trim().split(" ")
    return { [key]: list }
  } })`)
  const files = { "words.mjs": format, "client_services.words": "team hi", "agent_clients.json": { a: ["team"] } }
  const store = await project([greeter("one"), "./words.mjs"], files).open()
  expect(textOf(await store.forAgent("a").callTool("hi_greet"))).toBe("one")
})
