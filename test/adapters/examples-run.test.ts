import { expect, test } from "vitest"
import { startNode } from "../support/processes.ts"
import { httpServer, makeSpace } from "../support/space.ts"

const linesOf = async (example) => {
  const { code, stdout, stderr } = await startNode([`examples/${example}/index.mjs`]).ended
  expect({ code, stderr }).toEqual({ code: 0, stderr: "" })
  return stdout.trim().split("\n")
}

test("the LangChain agent gets a sum and an image", async () => {
  expect(await linesOf("langchain")).toEqual([
    expect.stringMatching(/^demo_get-sum: .*42/),
    expect.stringMatching(/^demo_get-tiny-image: .*<image>/),
    "The sum is 42, and the image is the MCP logo.",
  ])
})

test("the AI SDK agent gets a sum and hears of progress", async () => {
  expect(await linesOf("ai-sdk")).toEqual([
    "demo_trigger-long-running-operation: 1 of 2",
    "demo_trigger-long-running-operation: 2 of 2",
    expect.stringMatching(/^demo_get-sum: .*42/),
    expect.stringMatching(/^demo_trigger-long-running-operation: .*completed/),
    "The sum is 42, and the long job is done.",
  ])
})

test("of two agents, only the writer can write", async () => {
  expect(await linesOf("two-agents")).toEqual([
    "writer has files_write_file",
    expect.stringMatching(/files_write_file: Successfully wrote/),
    "reviewer has drafts_read_text_file",
    expect.stringMatching(/files_write_file: .*not found/),
    "  drafts_read_text_file: A first draft.",
  ])
})

test("the chat server keeps its users apart, and answers while a user's server is still starting", async () => {
  const space = makeSpace()
  const { url } = await httpServer({ tools: ["add"], gate: space.path("gate") })
  const { child, output, ended } = startNode([
    "examples/chat-server/index.mjs",
    "--port",
    "0",
    "--allow-private-network",
  ])
  await expect.poll(() => output.stdout).toMatch(/listening on .*\n/)
  const base = /http:\S+/.exec(output.stdout)[0]
  const send = async (method, path, body) =>
    (
      await fetch(`${base}/users/${path}`, { method, body: JSON.stringify(body), headers: { connection: "close" } })
    ).json()
  const chat = async (user, message) => (await send("POST", `${user}/chat`, { message })).text

  expect(await send("PUT", "one/settings", { mcpServers: { calc: { url } } })).toMatchObject({ diagnostics: [] })
  expect(await chat("one", "Hello.")).toBe("Your tools: none")
  expect((await send("GET", "one/settings")).services).toMatchObject([{ name: "calc", state: "initializing" }])

  space.write("gate", "")
  await expect.poll(() => chat("one", "Hello.")).toBe("Your tools: calc_add")
  expect(await chat("one", 'calc_add { "a": 2, "b": 40 }')).toBe("The tool said: 42")
  expect(await chat("two", 'calc_add { "a": 2, "b": 40 }')).toBe("Your tools: none")
  expect(await send("POST", "one/chat", {})).toHaveProperty("error")

  child.kill("SIGTERM")
  expect((await ended).code).toBe(0)
})
