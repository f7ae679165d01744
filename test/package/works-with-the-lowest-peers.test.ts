import { cpSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { expect, inject, test } from "vitest"
import { root } from "../support/processes.js"
import { run } from "./shell.js"

const { scratch, tarball } = inject("made")
const { peerDependencies } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"))

/** The first version of each range. The registry has no langchain 1.0.0. */
const lowest = {
  ...Object.fromEntries(Object.entries(peerDependencies).map(([name, range]) => [name, /[\d.]+/.exec(range)[0]])),
  ...(peerDependencies.langchain === "^1.0.0" && { langchain: "1.0.1" }),
}

const outcomesWith = async (versions, uses) => {
  const project = mkdtempSync(join(scratch, "peers-"))
  const dependencies = { mcpstore: `file:${tarball}`, zod: "4", ...versions }
  writeFileSync(join(project, "package.json"), JSON.stringify({ private: true, type: "module", dependencies }))
  // Without the flag, npm would move to the newer peers that the frameworks' own newest dependencies ask for.
  await run(project, ["npm", "install", "--legacy-peer-deps"])
  cpSync(join(root, "test/package/consumer/peers.mjs"), join(project, "peers.mjs"))
  return JSON.parse(await run(project, ["node", "peers.mjs", ...uses]))
}

const results = ['{"tool":"open","arguments":{"flags":{"open":true}}}', expect.stringContaining("It broke.")]

test("the lowest version of each peer works, and middleware() says which LangChain it needs", async () => {
  const ofThatTime = { "@langchain/langgraph": "1.0.0", "@langchain/langgraph-checkpoint": "1.0.0" }
  const uses = ["langchain", "middleware", "ai", "agents", "otel", "pg"]
  expect(await outcomesWith({ ...lowest, ...ofThatTime }, uses)).toEqual({
    langchain: results,
    middleware: expect.stringMatching(/^PluginError: middleware\(\) needs langchain 1\.2\.39 .* 1\.0\.1 is installed/),
    ai: results,
    agents: results,
    otel: [expect.stringContaining("tools/call")],
    pg: expect.stringContaining("The door is shut."),
  })
})

test("middleware() works with LangChain 1.2.39, and the adapter with the first AI SDK 7", async () => {
  const versions = {
    effect: lowest.effect,
    ai: "7.0.0",
    langchain: "1.2.39",
    "@langchain/core": "1.1.38",
    "@langchain/langgraph": "1.2.6",
    "@langchain/langgraph-checkpoint": "1.0.1",
  }
  expect(await outcomesWith(versions, ["middleware", "ai"])).toEqual({ middleware: results, ai: results })
})
