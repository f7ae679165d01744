import { cpSync, mkdirSync, readFileSync, realpathSync, symlinkSync } from "node:fs"
import { dirname, join } from "node:path"
import { expect, test } from "vitest"
import { root, startProgram } from "../support/processes.ts"
import { makeSpace } from "../support/space.ts"

test("with no framework installed, the library works and each adapter says what to install", async () => {
  const project = makeSpace()
  const { dependencies } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"))
  for (const name of ["dist", "package.json"])
    cpSync(join(root, name), project.path(`node_modules/mcpstore/${name}`), { recursive: true })
  for (const name of [...Object.keys(dependencies), "effect"]) {
    const link = project.path(`node_modules/${name}`)
    mkdirSync(dirname(link), { recursive: true })
    symlinkSync(realpathSync(join(root, "node_modules", name)), link, "junction")
  }

  const program = `
    import { setupStore } from "mcpstore"
    const store = await setupStore({ config: { mcpServers: {} } })
    console.log(store.forStore().listTools())
    await store.close()
    for (const name of ["langchain", "ai-sdk", "openai-agents"])
      await import("mcpstore/" + name).catch((error) => console.log(error.code, error.message))
  `
  const { code, stdout } = await startProgram(program, { cwd: project.dir }).ended
  expect([code, ...stdout.trim().split("\n")]).toEqual([
    0,
    "[]",
    expect.stringMatching(/^PluginError .*`npm install langchain @langchain\/core`/),
    expect.stringMatching(/^PluginError .*`npm install ai`/),
    expect.stringMatching(/^PluginError .*`npm install @openai\/agents zod`/),
  ])
})
