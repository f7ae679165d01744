import { describe, expect, onTestFinished, test } from "vitest"
import { startDaemon } from "../server/daemon.ts"
import { cli } from "../support/processes.ts"
import { makeSpace, stdioServer } from "../support/space.ts"
import { textServer, textServerOverHttp } from "../support/textServer.mjs"
import { callText, eras, initialize, mountGateway, post, routingOf } from "./clients.ts"

const BIG = "7311223344556677881"
/** Two neighbours that round alike, a negative one, one past 1e21, and numbers and a text that must stay as they are. */
const MANY = `[${BIG},{"next":7311223344556677882},-${BIG},${BIG}${BIG},0.5,1e+21,"${BIG}"]`

const services = ["stdio-legacy", "stdio-modern", "http-legacy", "http-modern"]

const spaceOf = async (mcpstore = {}) => {
  const mcpServers = {}
  for (const era of eras) {
    mcpServers[`stdio-${era}`] = { ...textServer(era), validateArguments: true }
    mcpServers[`http-${era}`] = await textServerOverHttp(era, onTestFinished)
  }
  return makeSpace({ "mcp.json": { mcpServers, mcpstore } })
}

/** The text block shows what the server got, and the structured content what came back. */
const expectMirrored = (reply, value) => {
  expect(reply).toContain(`"text":${JSON.stringify(value)}`)
  expect(reply).toContain(`"structuredContent":{"value":${value}}`)
}

describe.each(eras)("a %s client of the gateway", (era) => {
  test("sends and gets every digit over HTTP", async () => {
    const { url } = await mountGateway(await spaceOf())
    const session = era === "legacy" ? await initialize(url()) : undefined
    const call = async (name, value) =>
      (await post(url(), callText(era, name, `{"value":${value}}`), session ?? routingOf(name))).text()
    for (const service of services) {
      for (const value of [BIG, MANY]) expectMirrored(await call(`${service}_mirror`, value), value)
      const streamed = await call(`${service}_slow`, BIG)
      expectMirrored(streamed, BIG)
      expect(streamed).toContain(`"data":{"value":${BIG}}`)
      expect(await call(`${service}_refuse`, BIG)).toContain(`"data":{"value":${BIG}}`)
      for (const value of [BIG, `[${BIG}]`]) {
        const bare = await call(`${service}_bare`, value)
        expect(bare).toContain(`:${value}`)
        expect(bare).toContain(`"text":"${value}"`)
      }
    }
  })

  test("sends and gets every digit over stdio", async () => {
    const calls = services.map((service, id) => `${callText(era, `${service}_mirror`, `{"value":${MANY}}`, id)}\n`)
    const { stdout } = await cli(["gateway", "-c", (await spaceOf()).config], { input: calls.join("") })
    const replies = stdout.split("\n").filter((line) => line.includes('"result"'))
    expect(replies).toHaveLength(services.length)
    for (const reply of replies) expectMirrored(reply, MANY)
  })
})

test("a big integer has no header form, so a header for it is a mismatch", async () => {
  const inputSchema = { type: "object", properties: { id: { type: "integer", "x-mcp-header": "Id" } } }
  const s = stdioServer({ tools: [{ name: "find", inputSchema }] })
  const { url } = await mountGateway(makeSpace({ "mcp.json": { mcpServers: { s, t: textServer() } } }))
  const call = (headers) =>
    post(url(), callText("modern", "s_find", `{"id":${BIG}}`), { ...routingOf("s_find"), ...headers })
  expect((await call({})).status).toBe(200)
  expect(await (await call({ "mcp-param-id": BIG })).json()).toMatchObject({ error: { code: -32020 } })
  const routed = { ...routingOf("t_mirror"), "mcp-param-other": "1" }
  expectMirrored(await (await post(url(), callText("modern", "t_mirror", `{"value":${BIG}}`), routed)).text(), BIG)
})

test("REST, the history and the CLI keep every digit", async () => {
  const space = await spaceOf({ monitoring: { recordPayloads: true } })
  const printed = async () => {
    const { stdout } = await cli(["call", "http-modern_mirror", `{"value":${BIG}}`, "--json", "-c", space.config])
    expectMirrored(stdout.replace(/\s/g, ""), BIG)
    expect((await cli(["call", "stdio-legacy_bare", `{"value":${BIG}}`, "-c", space.config])).stdout).toBe(`${BIG}\n`)
  }
  await printed()

  const { request } = await startDaemon(space, { env: { MCPSTORE_LOG: "debug" } })
  await printed()
  for (const service of services) {
    for (const value of [BIG, MANY]) {
      const { text } = await request("POST", `/api/tools/${service}_slow/call`, { body: `{"value":${value}}` })
      expectMirrored(text, value)
    }
  }
  const { text } = await request("GET", "/api/calls?tool=slow")
  expect(text).toContain(`"arguments":{"value":${MANY}}`)
  expectMirrored(text, BIG)
})
