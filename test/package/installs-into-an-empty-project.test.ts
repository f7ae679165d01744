import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { pathToFileURL } from "node:url"
import { beforeAll, describe, expect, inject, onTestFinished, test } from "vitest"
import { root } from "../support/processes.js"
import { run, start } from "./shell.js"

const { scratch, repository, tarball, example, exampleTarball } = inject("made")
const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8"))
const optionalPeers = Object.keys(manifest.peerDependenciesMeta)

describe.each([
  ["the tarball", tarball],
  ["a git URL", `git+${pathToFileURL(repository).href}`],
])("from %s", (_, spec) => {
  const project = mkdtempSync(join(scratch, "project-"))
  const path = (name) => join(project, name)
  const mcpstore = (...args) => [path("node_modules/.bin/mcpstore"), ...args]

  beforeAll(async () => {
    writeFileSync(path("package.json"), JSON.stringify({ private: true, type: "module" }))
    await run(project, ["npm", "install", spec])
    cpSync(join(root, "test/package/consumer"), project, { recursive: true })
  })

  test("holds the build, the docs and the schemas, and brings no framework with it", () => {
    const shipped = readdirSync(path("node_modules/mcpstore"))
    expect(shipped).toEqual(expect.arrayContaining(["dist", "docs", "schemas"]))
    expect(shipped.filter((name) => ["packages", "plugins", "test", "examples"].includes(name))).toEqual([])
    // prom-client depends on OpenTelemetry's API.
    const unwanted = optionalPeers.filter((name) => name !== "@opentelemetry/api")
    expect(unwanted.filter((name) => existsSync(path(`node_modules/${name}`)))).toEqual([])
  })

  test("the library gives each agent its own tools, and calls them", async () => {
    mkdirSync(path("library"))
    expect(JSON.parse(await run(project, ["node", "main-job.mjs"]))).toEqual({
      answers: ["3", "hi"],
      research: ["calc_add"],
      support: ["remote_echo"],
      calls: 2,
    })
  })

  test("the CLI adds, grants, serves and calls", async () => {
    const asking = `import("mcpstore/testing").then((kit) => console.log(JSON.stringify(kit.stdioServer())))`
    const definition = await run(project, ["node", "-e", asking])
    writeFileSync(path("mcp.json"), '{ "mcpServers": {} }')
    await run(project, mcpstore("add", "calc", definition))
    await run(project, mcpstore("grant", "research", "calc"))
    const add = mcpstore("call", "calc_add", '{"a":2,"b":3}', "--agent", "research")
    expect(await run(project, add)).toBe("5")

    const daemon = start(project, mcpstore("serve", "--port", "0"))
    onTestFinished(daemon.interrupt)
    const address = await daemon.printed(/http:\/\/127\.0\.0\.1:\d+/)
    expect(await run(project, add)).toBe("5")
    expect(await (await fetch(address)).text()).toContain("<script")
    expect(await daemon.interrupt()).toMatchObject({ code: 0 })
  })

  test("the example plugin, from its own tarball and named only in mcp.json, carries a call", async () => {
    await run(project, ["npm", "install", exampleTarball])
    cpSync(join(example, "demo/mcp.json"), path("websocket/mcp.json"))
    const server = start(example, ["node", "demo/server.mjs", "0"])
    onTestFinished(server.interrupt)
    const env = { DEMO_URL: await server.printed(/ws:\/\/127\.0\.0\.1:\d+/) }

    const call = mcpstore("-c", "websocket/mcp.json", "call", "demo_shout", '{"text":"hello"}')
    expect(await run(project, call, env)).toBe("HELLO")
  })

  test("every entry point imports, and type-checks down to its last declaration", async () => {
    const tools = [...optionalPeers, "zod", "typescript", "@types/node"]
    await run(project, ["npm", "install", ...tools.map((name) => `${name}@${manifest.devDependencies[name]}`)])
    const source = readFileSync(path("entry-points.ts"), "utf8")
    const entryPoints = Object.keys(manifest.exports).filter((subpath) => manifest.exports[subpath].types)
    expect(entryPoints.filter((subpath) => !source.includes(`from "mcpstore${subpath.slice(1)}"`))).toEqual([])

    await run(project, ["npx", "tsc"])
    const names = ["calc_add"]
    expect(JSON.parse(await run(project, ["node", "entry-points.js"]))).toEqual({
      own: names,
      aiSdk: names,
      langchain: names,
      openaiAgents: names,
      effect: names,
    })

    // The frameworks' own declarations have errors, and only ours are our business.
    for (const resolution of [[], ["--module", "preserve", "--moduleResolution", "bundler"]]) {
      const checking = start(project, ["npx", "tsc", "--noEmit", "--skipLibCheck", "false", ...resolution])
      const errors = (await checking.ended).stdout.split("\n")
      expect(errors.filter((line) => /^(error|entry-points|node_modules\/mcpstore\/dist)/.test(line))).toEqual([])
    }
  })
})
