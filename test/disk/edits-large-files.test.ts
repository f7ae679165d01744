import { expect, test } from "vitest"
import { parse } from "yaml"
import { startProgram } from "../support/processes.ts"
import { failureOf, makeSpace, names } from "../support/space.ts"

const off = { command: "never-run", disabled: true }

test("a service is added to 15 MB of YAML in under 500 MB", async () => {
  const service = (n) =>
    `  s${n}:\n    command: never-run\n    disabled: true\n    description: "${"word\\n".repeat(25_000)}"\n`
  const text = `mcpServers:\n${Array.from({ length: 100 }, (_, n) => service(n)).join("")}`
  const space = makeSpace({ "mcp.yaml": text })
  const { stdout } = await startProgram(`
    import { setupStore } from "mcpstore"
    const store = await setupStore({ config: ${JSON.stringify(space.path("mcp.yaml"))}, watch: false })
    await store.forStore().addService({ name: "added", command: "never-run", disabled: true })
    await store.close()
    console.log(process.resourceUsage().maxRSS / 1024)`).ended
  expect(space.read("mcp.yaml").slice(text.length)).toBe("  added:\n    command: never-run\n    disabled: true\n")
  expect(Number(stdout)).toBeLessThan(500)
})

test("a YAML file that is both large and dense is served, and refuses an edit", async () => {
  const text = `mcpServers: {}\nx-dense: [${"1,".repeat(50_000)}1]\n# ${"-".repeat(4 * 2 ** 20)}\n`
  const space = makeSpace({ "mcp.yaml": text })
  const store = await space.open({ config: space.path("mcp.yaml"), watch: false })
  expect(await failureOf(store.forStore().addService({ name: "a", ...off }))).toMatchObject({
    code: "ReadOnly",
    message: expect.stringContaining("takes too much memory to edit"),
  })
  expect(space.read("mcp.yaml") === text).toBe(true)
})

test("the strings of a large YAML file mean what they do in a small one", async () => {
  const long = "it's long, é😀 ".repeat(6)
  const body = `mcpServers:
  "${long}":
    command: never-run
    disabled: true
    description: &shared "${long}\\t\\"\\u00e9\\\\ # no comment"
    args:
      - *shared
      - "${long}\\x41\\e"
      - "${long}
        folded"
      - '"${long.replaceAll("'", "")}"'
      - |
        "${long}"
      - !!str "${long}"
`
  const space = makeSpace({ "mcp.yaml": `# ${"-".repeat(2 ** 18)}\n${body}` })
  const context = (await space.open({ config: space.path("mcp.yaml"), watch: false })).forStore()
  const expected = parse(body).mcpServers
  expect(context.showConfig().mcpServers).toMatchObject(expected)
  await context.patchService(long, { callTimeoutSeconds: 5 })
  expect(space.read("mcp.yaml").endsWith(`${body}    callTimeoutSeconds: 5\n`)).toBe(true)
})

test("one call adds many services as single calls would", async () => {
  const space = makeSpace({
    "mcp.json": { mcpServers: { a: off } },
    "client_services.json": { "@x": ["a"] },
  })
  const agent = (await space.open({ watch: false })).forAgent("x")
  const twice = [1, 2].map((n) => ({ name: "b", ...off, args: [String(n)] }))
  expect(await failureOf(agent.addService(twice))).toMatchObject({ code: "Conflict" })
  await agent.addService([...twice, { name: "c", ...off }], { replace: true })
  expect(names(agent.listServices())).toEqual(["a", "b", "c"])
  expect(space.json("mcp.json").mcpServers.bbyx.args).toEqual(["2"])
  expect(space.json("client_services.json")).toEqual({ "@x": { a: "a", b: "bbyx", c: "cbyx" } })
})
