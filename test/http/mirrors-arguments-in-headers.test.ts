// The SDK's own client is the reference for which tools are kept, and for the headers of each call.
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client"
import fc from "fast-check"
import { expect, onTestFinished, test } from "vitest"
import { httpServer, names, openStore } from "../support/space.ts"

const marked = (name, type = "string") => ({ type, "x-mcp-header": name })
const object = (properties, rest = {}) => ({ type: "object", properties, ...rest })

const openBoth = async (schemas) => {
  const tools = Object.entries(schemas).map(([name, inputSchema]) => ({ name, inputSchema }))
  const server = await httpServer({ era: "modern", json: true, tools })
  const client = new Client({ name: "sdk", version: "1" }, { versionNegotiation: { mode: "auto" }, logger: {} })
  await client.connect(new StreamableHTTPClientTransport(new URL(server.url)))
  onTestFinished(() => client.close())
  const store = await openStore({ config: { mcpServers: { s: { url: server.url, prefix: false } } } })
  return { server, client, listed: (await client.listTools()).tools, context: store.forStore() }
}

test("each call has the headers that the SDK's client gives it", async () => {
  const nested = object({ zone: marked("Zone") })
  const { server, client, context } = await openBoth({
    route: object({ text: marked("Text"), count: marked("Count", "integer"), flag: marked("Flag", "boolean"), nested }),
  })
  const lastHeaders = () =>
    Object.entries(server.received.findLast(({ message }) => message.method === "tools/call").headers)
      .filter(([name]) => name.startsWith("mcp-"))
      .toSorted(([a], [b]) => a.localeCompare(b))

  const awkward = ["", " a", "a ", "a\tb", "\ta", "a\r\nb: c", "é", "\ud800", "=?base64?YQ==?=", "=?base64?=", "a b"]
  const numbers = [0, -1, 1.5, 1e-7, 2 ** 53 - 1, 2 ** 53, -(2 ** 53), 1e21]
  const value = fc.oneof(fc.string(), fc.string({ unit: "binary" }), fc.boolean(), fc.integer(), fc.jsonValue())
  const args = fc.record(
    { text: value, count: value, flag: value, nested: fc.oneof(fc.record({ zone: value }), value) },
    { requiredKeys: [] },
  )
  const property = fc.asyncProperty(args, async (given) => {
    await client.callTool({ name: "route", arguments: given })
    const expected = lastHeaders()
    await context.callTool("route", given)
    expect(lastHeaders()).toEqual(expected)
  })
  const examples = [...awkward, ...numbers].map((each) => [{ text: each, count: each }])
  await fc.assert(property, { numRuns: 80, examples })

  await context.callTool("route", { text: "é", nested: { zone: "eu" } })
  expect(Object.fromEntries(lastHeaders())).toMatchObject({
    "mcp-param-text": "=?base64?w6k=?=",
    "mcp-param-zone": "eu",
  })
})

test("the tools that are left out are those that the SDK's client leaves out", async () => {
  const { listed, context } = await openBoth({
    ok_plain: object({ a: marked("A") }),
    ok_named_like_the_mark: object({ "x-mcp-header": { type: "string" } }),
    ok_defined_like_the_mark: object({}, { $defs: { "x-mcp-header": { type: "string" } } }),
    ok_in_a_default: object({ a: { type: "object", default: marked("A") } }),
    ok_in_an_extension: object({ a: { type: "object", "x-vendor": marked("A") } }),
    empty: object({ a: marked("") }),
    spaced: object({ a: marked("A B") }),
    not_text: object({ a: marked(1) }),
    number: object({ a: marked("A", "number") }),
    nullable: object({ a: marked("A", ["string", "null"]) }),
    twice: object({ a: marked("A"), b: marked("a") }),
    at_the_root: object({}, { "x-mcp-header": "A" }),
    in_items: object({ a: { type: "array", items: marked("A") } }),
    in_a_branch: object({}, { anyOf: [object({ a: marked("A") })] }),
    in_a_definition: object({}, { $defs: { default: marked("A") } }),
  })
  expect(names(context.listTools())).toEqual(names(listed))
  expect(names(listed).map((name) => name.slice(0, 3))).toEqual(Array(5).fill("ok_"))
})
