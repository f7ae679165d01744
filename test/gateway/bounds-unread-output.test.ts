import { spawn } from "node:child_process"
import { once } from "node:events"
import { existsSync } from "node:fs"
import { request } from "node:http"
import { text } from "node:stream/consumers"
import { describe, expect, onTestFinished, test } from "vitest"
import { startDaemon } from "../server/daemon.ts"
import { root, startProgram } from "../support/processes.ts"
import { makeSpace, stdioServer } from "../support/space.ts"
import { textServer } from "../support/textServer.mjs"
import { callText, eras, initialize, mountGateway, routingOf } from "./clients.ts"

const MB = 2 ** 20
/** 64 MB of notifications. */
const CHATTER = 8000

const spaceOf = () => makeSpace({ "mcp.json": { mcpServers: { s: textServer(), t: stdioServer() } } })

/** The response to a POST, which nobody reads until the test does. */
const postUnread = async (url, body, given) => {
  const headers = { "content-type": "application/json", accept: "application/json, text/event-stream", ...given }
  const sending = request(url, { method: "POST", agent: false, headers })
  onTestFinished(() => void sending.destroy())
  const [response] = await once(sending.on("error", () => undefined).end(body), "response")
  return response.on("error", () => undefined)
}

/** The CLI, whose pipes nobody reads until the test does. */
const startUnread = (args, env = {}) => {
  const child = spawn(process.execPath, [`${root}dist/cli/main.js`, ...args], { env: { ...process.env, ...env } })
  onTestFinished(() => void child.kill("SIGKILL"))
  return child
}

const answered = (store) => async () => (await store.forStore().listCalls()).length

describe.each(eras)("a %s client that stops reading", (era) => {
  test.each(["progress", "logs"])("over HTTP misses %s, and still gets its answer", async (kind) => {
    const space = spaceOf()
    const { url, store } = await mountGateway(space)
    const args = JSON.stringify({ count: CHATTER, logs: kind === "logs", done: space.path("done") })
    const headers = era === "legacy" ? await initialize(url()) : routingOf("s_chatter")
    const response = await postUnread(url(), callText(era, "s_chatter", args), headers)
    await expect.poll(answered(store)).toBe(1)
    const body = await text(response)
    expect(body.length).toBeLessThan(20 * MB)
    expect(body.slice(-500)).toContain("chattered")
  })

  test("over stdio misses progress, and still gets its answer", async () => {
    const space = spaceOf()
    const child = startUnread(["gateway", "-c", space.config])
    child.stdin.write(`${callText(era, "s_chatter", JSON.stringify({ count: CHATTER, done: space.path("done") }))}\n`)
    await expect.poll(() => existsSync(space.path("done"))).toBe(true)
    child.stdin.end()
    const output = await text(child.stdout)
    expect(output.length).toBeLessThan(8 * MB)
    expect(output.slice(-500)).toContain("chattered")
  })
})

test("a stream is cut when answers pile up on it", async () => {
  const { url, store } = await mountGateway(spaceOf())
  const batch = [1, 2, 3, 4, 5, 6].map((id) => callText("legacy", "t_big", `{"bytes":${8 * MB}}`, id))
  const response = await postUnread(url(), `[${batch.join(",")}]`, await initialize(url()))
  await expect.poll(answered(store)).toBe(6)
  await expect(text(response)).rejects.toMatchObject({ code: "ECONNRESET" })
})

test("past 256 MB that an agent has left unread, its oldest responses are cut", async () => {
  const { url } = await mountGateway(spaceOf())
  const responses = []
  for (let id = 0; id < 5; id++)
    responses.push(await postUnread(url(), callText("modern", "t_big", `{"bytes":${60 * MB}}`), routingOf("t_big")))
  await expect(text(responses[0])).rejects.toMatchObject({ code: "ECONNRESET" })
  expect((await text(responses[1])).length).toBeGreaterThan(60 * MB)
})

test("the same bound holds for the replies of the REST API", async () => {
  const { url, token } = await startDaemon(spaceOf())
  const responses = []
  for (let id = 0; id < 5; id++) {
    const headers = { authorization: `Bearer ${token}` }
    responses.push(await postUnread(`${url}/api/tools/t_big/call`, `{"bytes":${60 * MB}}`, headers))
  }
  await expect(text(responses[0])).rejects.toMatchObject({ code: "ECONNRESET" })
  expect((await text(responses[1])).length).toBeGreaterThan(60 * MB)
})

test("the stdio gateway gives up on a client that has left 256 MB unread", async () => {
  const child = startUnread(["gateway", "-c", spaceOf().config], { MCPSTORE_LOG: "warn" })
  for (let id = 0; id < 6; id++) child.stdin.write(`${callText("legacy", "t_big", `{"bytes":${60 * MB}}`, id)}\n`)
  const [log, [code]] = await Promise.all([text(child.stderr), once(child, "exit")])
  expect([code, log]).toEqual([1, expect.stringContaining("256 MB unread")])
})

/** A server whose every start logs about 200 KB at the level `debug`. */
const noisy = { command: "sh", args: ["-c", 'printf "%02000d\\n" $(seq 100) >&2; : > "$0"; exec cat > /dev/null'] }

test.each(["serve", "gateway"])("SIGTERM ends %s while nobody reads its stderr", async (command) => {
  const space = makeSpace()
  const marks = ["a", "b", "c"]
  const mcpServers = Object.fromEntries(
    marks.map((name) => [name, { ...noisy, args: [...noisy.args, space.path(name)] }]),
  )
  space.write("mcp.json", { mcpServers })
  const child = startUnread([command, "-c", space.config, ...(command === "serve" ? ["--port", "0"] : [])], {
    MCPSTORE_LOG: "debug",
  })
  await expect.poll(() => marks.every((name) => existsSync(space.path(name)))).toBe(true)
  child.kill("SIGTERM")
  await expect.poll(() => child.exitCode).toBe(0)
})

/** A program that logs a warning of 1 MB, twenty times. */
const loggingProgram = (format) =>
  startProgram(
    `import { defineMonitor } from "mcpstore/plugin"
    import { setupStore } from "mcpstore"
    let warn
    const loud = defineMonitor({ name: "loud", setup: (context) => ((warn = context.warn), { onEvent() {} }) })
    const store = await setupStore({ config: { mcpServers: {} }, plugins: [loud] })
    console.log("ready")
    for await (const _ of process.stdin) break
    for (let line = 0; line < 20; line++) warn(line + "x".repeat(${MB}))
    await store.close()
    console.log("logged")`,
    { env: { MCPSTORE_LOG: "warn", MCPSTORE_LOG_FORMAT: format } },
  )

describe.each(["text", "json"])("a %s log", (format) => {
  test("leaves lines out while nobody reads it, and then says how many", async () => {
    const { child, output, ended } = loggingProgram(format)
    child.stderr.pause()
    child.stdin.end("go")
    await expect.poll(() => output.stdout).toContain("logged")
    child.stderr.resume()
    const lines = (await ended).stderr.trimEnd().split("\n")
    expect(lines.length).toBeLessThan(12)
    expect(lines.at(-1)).toContain(`${21 - lines.length} lines were left out`)
  })

  test("whose reader has gone does not crash the host", async () => {
    const { child, ended } = loggingProgram(format)
    await once(child.stderr.destroy(), "close")
    child.stdin.end("go")
    expect(await ended).toMatchObject({ code: 0, stdout: "ready\nlogged\n" })
  })
})
