import { expect, test } from "vitest"
import { cli } from "../support/processes.js"
import { makeSpace } from "../support/space.js"
import { adapterPlugin, errorsOf, exporting, makeProject } from "./support.js"

const config = (...plugins) => ({ mcpServers: {}, mcpstore: { plugins } })

test("finds an ESM-only package, its subpath, and files with awkward names", async () => {
  const space = makeProject({
    "node_modules/@acme/esm/package.json": {
      type: "module",
      exports: { ".": { import: "./a.js" }, "./more": { import: "./b.js" } },
    },
    "node_modules/@acme/esm/a.js": adapterPlugin("a"),
    "node_modules/@acme/esm/b.js": adapterPlugin("b"),
    "conf #1/100% c.mjs": adapterPlugin("c"),
    "d.mjs": adapterPlugin("d"),
    "e.mjs": adapterPlugin("e"),
  })
  space.write(
    "conf #1/mcp.json",
    config("@acme/esm", "@acme/esm/more", "./100% c.mjs", "../d.mjs", space.path("e.mjs")),
  )
  const store = await space.open({ config: space.path("conf #1/mcp.json") })
  expect(errorsOf(store)).toEqual([])
  for (const name of "abcde") expect(store.forStore().for(name).listTools()).toBe(name)
})

test.each([
  ["not-there", "it is not installed. Run npm install"],
  // The repository has this one, and the config's folder does not.
  ["zod", "it is not installed. Run npm install"],
  ["./not-there.js", "not-there.js does not exist"],
  ["./lib", "is a folder"],
  ["lib/a.mjs", "Write ./lib/a.mjs"],
  ["data:text/javascript,export default 1", "it is a URL"],
  ["mcpstore/nothing", "is not defined by"],
])("says why %s cannot be found", async (specifier, reason) => {
  const store = await makeSpace({ "lib/a.mjs": "", "mcp.json": config(specifier) }).open()
  expect(errorsOf(store)).toEqual([expect.stringContaining(reason)])
})

test("--plugin brings the format that the config itself is in, and plugin list tells each origin", async () => {
  const space = makeProject({
    "reversed.mjs": exporting(
      `defineFormat({ name: "reversed", extensions: [".nosj"], parse: (text) => JSON.parse([...text].reverse().join("")) })`,
    ),
    "a.mjs": adapterPlugin("a"),
    "mcp.nosj": JSON.stringify(config("./a.mjs")).split("").reverse().join(""),
  })
  const list = (...flags) => cli(["plugin", "list", "-c", "mcp.nosj", "--json", ...flags], { cwd: space.dir })
  const [without, loaded] = await Promise.all([list(), list("--plugin", "./reversed.mjs")])
  expect(without).toMatchObject({ code: 2, stderr: expect.stringContaining("No format reads .nosj") })
  expect(loaded.code).toBe(0)
  expect(JSON.parse(loaded.stdout)).toEqual(
    expect.arrayContaining([
      { kind: "transport", name: "stdio", origin: "built-in" },
      { kind: "format", name: "reversed", origin: "./reversed.mjs" },
      { kind: "adapter", name: "a", origin: "./a.mjs" },
    ]),
  )
})

test("plugin list needs no config, and fails for a plugin that does not load", async () => {
  const [bare, broken] = await Promise.all(
    [{}, { "mcp.json": config("./gone.js") }].map((files) => cli(["plugin", "list"], { cwd: makeSpace(files).dir })),
  )
  expect(bare).toMatchObject({ code: 0, stdout: expect.stringMatching(/^transport +stdio +built-in$/m) })
  expect(broken).toMatchObject({ code: 1, stdout: bare.stdout, stderr: expect.stringContaining('"./gone.js" failed') })
})
