import { setupStore } from "mcpstore"
import { afterAll, beforeAll, describe, expect, test } from "vitest"
import { stdioServer } from "../support/space.ts"
import { frameworks } from "./frameworks.ts"
import { commonFaults } from "./limits.ts"

const object = (properties, rest = {}) => ({ type: "object", properties, ...rest })
const string = { type: "string" }
const base64 = (text) => Buffer.from(text).toString("base64")
const png = { mimeType: "image/png", data: base64("the bytes of a picture") }
const wav = { mimeType: "audio/wav", data: base64("the bytes of a sound") }
const pdf = { mimeType: "application/pdf", data: base64("%PDF-1.7") }
const text = (text) => ({ type: "text", text })
const blob = (uri, { mimeType, data }) => ({ type: "resource", resource: { uri, mimeType, blob: data } })

const node = object({ label: string, children: { type: "array", items: { $ref: "#/$defs/node" } } })
const next = (index) => ({ $ref: `#/$defs/${index + 1}` })
const search = object(
  {
    query: { ...string, description: "What to\n look for." },
    order: { ...string, enum: ["new", "old"], default: "new" },
    page: object({ size: { type: "integer", minimum: 1, maximum: 50 } }),
  },
  { required: ["query"] },
)

const schemas = {
  search,
  ref: object(
    { to: { $ref: "#/$defs/place" } },
    { $defs: { place: object({ city: string }, { required: ["city"] }) } },
  ),
  tree: object({ root: { $ref: "#/$defs/node" } }, { $defs: { node } }),
  bare: { type: "object" },
  lists: object({ any: { type: "array" }, maybe: { type: ["array", "null"] } }),
  either: {
    type: "object",
    anyOf: [object({ id: string, a: string }, { required: ["id", "a"] }), object({ id: string }, { required: ["id"] })],
  },
  both: { type: "object", allOf: [object({ a: string }, { required: ["a"] }), object({ b: string })] },
  lenient: object({ name: { ...string, pattern: "^[a-z\\_]+$" }, when: { ...string, format: "date-time" } }),
  bomb: object(
    { a: next(-1) },
    {
      $defs: Object.fromEntries(
        Array.from({ length: 40 }, (_, n) => [n, object({ a: next(n), b: next(n), c: next(n) })]),
      ),
    },
  ),
  malformed: "not a schema",
}

const results = {
  picture: { content: [{ type: "image", ...png }] },
  chart: { content: [{ type: "image", ...png }], structuredContent: { points: 3, image: png.data } },
  data: { structuredContent: { points: 3 } },
  summary: { content: [text("Found one.")], structuredContent: { ids: [7] } },
  mirrored: { content: [text('{ "ids": [7] }')], structuredContent: { ids: [7] } },
  wrapped: { content: [text("seven")], structuredContent: { result: "seven" } },
  sound: { content: [{ type: "audio", ...wav }] },
  resources: {
    content: [
      { type: "resource", resource: { uri: "notes://a", text: "Plain." } },
      blob("notes://b", { mimeType: "text/plain; charset=utf-8", data: base64("Größe") }),
      blob("notes://c", png),
      blob("notes://d", pdf),
      blob("notes://e", { mimeType: "application/gzip", data: base64("1234") }),
      { type: "resource_link", uri: "notes://f", name: "More", description: "The rest." },
    ],
  },
  nothing: { content: [text("")] },
  broken: { content: [null, "loose", { type: "image" }, { type: "resource" }, { type: "future", value: 1 }] },
  silent: { isError: true, content: [] },
  mismatch: { content: [text("Still here.")], structuredContent: { count: "Still here." } },
}

const oddNames = ["x".repeat(120), "files.read", "天气", "a.b", "a_b", "a-b", "search"]

describe("with odd servers", () => {
  let store
  const warnings = []

  beforeAll(async () => {
    const outputSchema = object({ count: { type: "number" } })
    const whoami = Object.fromEntries(oddNames.map((name) => [name, { content: [text(`one ${name}`)] }]))
    const mcpServers = {
      s: stdioServer({
        tools: [
          ...Object.entries(schemas).map(([name, inputSchema]) => ({ name, description: "Echoes.", inputSchema })),
          42,
        ],
      }),
      r: stdioServer({
        tools: [
          ...Object.keys(results).map((name) => ({
            name,
            inputSchema: object({}),
            ...(name === "mismatch" && { outputSchema }),
          })),
          "fail",
          "reject",
          "big",
          "echo",
        ],
        results,
      }),
      one: stdioServer({ tools: oddNames, results: whoami }),
      two: {
        ...stdioServer({
          tools: ["search", "__proto__"],
          results: { search: { content: [text("two search")] }, ["__proto__"]: { content: [text("two proto")] } },
        }),
        prefix: false,
      },
    }
    store = await setupStore({ config: { mcpServers } })
    store.on("warning", ({ message }) => warnings.push(message))
    await store.grant("schemas", "s").grant("results", "r").grant("names", "one").grant("names", "two")
  })
  afterAll(() => store.close())

  describe.each(frameworks)("%s", (framework, { adapter, run }) => {
    const runAs = (agent, steps, options) => run(store.forAgent(agent).for(adapter, options).listTools(), steps)
    const shown = async (options) => {
      const { offered } = await runAs("schemas", [], options)
      return Object.fromEntries(offered[0].map((tool) => [tool.name.slice(2), tool]))
    }
    const resultsOf = async (names, options) =>
      (
        await runAs(
          "results",
          names.map((name) => [`r_${name}`]),
          options,
        )
      ).results
    const said = (text, media = []) => ({ error: false, text, media })

    test("the model's copy of each schema is repaired, and the server's is not", async () => {
      const tools = await shown()
      expect(Object.keys(tools)).toEqual(Object.keys(schemas))
      expect(Object.values(tools).flatMap(({ schema }) => commonFaults(schema))).toEqual([])
      expect(tools.search.schema).toEqual(search)
      expect(tools.ref.schema).toEqual(object({ to: object({ city: string }, { required: ["city"] }) }))
      expect(tools.tree.schema.properties.root.properties.children.items.properties.label).toEqual(string)
      expect(tools.bare.schema).toEqual(object({}))
      expect(tools.lists.schema.properties.maybe).toEqual({ type: ["array", "null"], items: {} })
      expect(tools.either.schema).toMatchObject({ properties: { id: string, a: {} }, required: ["id"] })
      expect(tools.both.schema).toEqual(object({ a: string, b: string }, { required: ["a"] }))
      expect(warnings).toContainEqual(expect.stringMatching(/"s_bomb".*cut down/))

      const listed = store.forAgent("schemas").listTools()
      expect(listed.slice(0, -1).map(({ inputSchema }) => inputSchema)).toEqual(Object.values(schemas).slice(0, -1))
    })

    test.each(["default", "gemini"])("arguments arrive as the model wrote them (%s profile)", async (profile) => {
      const deep = { label: "1", children: [{ children: [{ children: [{ children: [{ label: "5" }] }] }] }] }
      const calls = [
        ["s_search", { query: "cats" }],
        ["s_ref", { to: { city: "Oslo" } }],
        ["s_tree", { root: deep }],
        ["s_bare", { free: 1 }],
        ["s_lists", { any: [1, "a"], maybe: null }],
        ["s_either", { id: "1" }],
        ["s_both", { a: "1", b: "2" }],
        ["s_lenient", { name: "a_b", when: "tomorrow" }],
        ["s_bomb", { a: { b: {} } }],
        ["s_malformed", {}],
      ]
      const { results } = await runAs("schemas", calls, { profile })
      expect(results).toEqual(
        calls.map(([name, args]) => said(JSON.stringify({ tool: name.slice(2), arguments: args }))),
      )
    })

    test("descriptions can list the parameters, and do by default for LangChain", async () => {
      const enhanced = [
        "Echoes.",
        "",
        "Parameters:",
        "- query (string, required): What to look for.",
        '- order ("new" | "old", optional, default "new")',
        "- page (object, optional)",
      ].join("\n")
      expect((await shown()).search.description).toBe(framework === "LangChain" ? enhanced : "Echoes.")
      expect((await shown({ enhanceDescriptions: true })).search.description).toBe(enhanced)
      expect((await shown({ enhanceDescriptions: true })).bare.description).toBe("Echoes.")
      expect((await shown({ enhanceDescriptions: false })).search.description).toBe("Echoes.")
    })

    test("an image is an image part, and structured content is JSON that is given once", async () => {
      expect(await resultsOf(["picture", "chart", "data", "summary", "mirrored", "wrapped", "mismatch"])).toEqual([
        said("", [png]),
        said('{"points":3,"image":"[binary data]"}', [png]),
        said('{"points":3}'),
        said('Found one.\n{"ids":[7]}'),
        said('{ "ids": [7] }'),
        said("seven"),
        said("Still here."),
      ])
    })

    test("audio, embedded resources and links each take their own form", async () => {
      const lines = [
        "[Resource: notes://a]\nPlain.",
        "[Resource: notes://b]\nGröße",
        "[Resource: notes://c]",
        "[Resource: notes://d]",
        "[Resource: notes://e]\n[Not shown: application/gzip, 4 bytes]",
        "[Resource link: notes://f] More, The rest.",
      ]
      expect(await resultsOf(["sound", "resources"])).toEqual([
        framework === "OpenAI Agents" ? said("[Not shown: audio/wav, 20 bytes]") : said("", [wav]),
        said(lines.join("\n"), [png, pdf]),
      ])
    })

    test("media that was not asked for is named and not sent", async () => {
      expect(await resultsOf(["picture", "sound"], { media: ["audio"] })).toEqual([
        said("[Not shown: image/png, 22 bytes]"),
        said("", [wav]),
      ])
    })

    test("an empty or malformed result still reads as something", async () => {
      expect(await resultsOf(["nothing", "broken"])).toEqual([
        said("The tool gave no output."),
        said('loose\n{"type":"image"}\n[Resource: no URI]\n\n{"type":"future","value":1}'),
      ])
    })

    test("a tool error reaches the model as one, and the service stays healthy", async () => {
      const failed = (text) => ({ error: true, text: expect.stringContaining(text), media: [] })
      expect(await resultsOf(["fail", "silent", "reject", "data"])).toEqual([
        failed("It failed."),
        failed("gave no reason"),
        failed("Rejected."),
        said('{"points":3}'),
      ])
      expect(store.forStore().getService("r").state).toBe("healthy")
    })

    test("a 50 MB result is delivered, and the connection lives", async () => {
      const { pid } = store.forStore().getService("r")
      const { results } = await runAs("results", [
        ["r_big", { bytes: 50e6 }],
        ["r_echo", { text: "alive" }],
      ])
      expect([results[0].text.length, results[1].text]).toEqual([50e6, "alive"])
      expect(store.forStore().getService("r").pid).toBe(pid)
    })

    test("long, dotted, non-Latin and clashing names are all callable", async () => {
      const listed = store.forAgent("names").listTools()
      const { offered, results } = await runAs(
        "names",
        listed.map(({ name }) => [name]),
      )
      const names = offered[0].map(({ name }) => name)
      expect(new Set(names).size).toBe(oddNames.length + 2)
      for (const name of names) expect(name).toMatch(/^[A-Za-z_][\w-]{0,62}$/)
      expect(results.map(({ text }) => text)).toEqual([
        ...oddNames.map((name) => `one ${name}`),
        "two search",
        "two proto",
      ])
      expect(offered.at(-1).map(({ name }) => name)).toEqual(names)
    })
  })
})
