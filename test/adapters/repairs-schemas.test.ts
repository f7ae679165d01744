import Ajv from "ajv/dist/2020.js"
import fc from "fast-check"
import { modelSchema } from "mcpstore/plugin"
import { describe, expect, test } from "vitest"
import { commonFaults, geminiFaults } from "./limits.ts"

const object = (properties, rest = {}) => ({ type: "object", properties, ...rest })
const string = { type: "string" }
const number = { type: "number" }

const repaired = (schema, profile) => {
  const warnings = []
  return { schema: modelSchema(schema, { profile, warn: (message) => warnings.push(message) }), warnings }
}

describe("a parameter", () => {
  // The server's schema, the default copy, and Gemini's.
  test.each([
    ["an array with no items", { type: "array" }, { type: "array", items: {} }, { type: "array", items: string }],
    ["an object with no properties", { type: "object" }, object({}), object({})],
    [
      "a list of types",
      { type: ["array", "null"], items: number },
      { type: ["array", "null"], items: number },
      { type: "array", items: number, nullable: true },
    ],
    [
      "an optional value",
      { anyOf: [string, { type: "null" }], default: null, description: "A name." },
      { anyOf: [string, { type: "null" }], default: null, description: "A name." },
      { type: "string", nullable: true, default: null, description: "A name." },
    ],
    ["a constant", { const: "a" }, { enum: ["a"] }, { type: "string", enum: ["a"] }],
    [
      "a choice of constants",
      { type: "string", oneOf: [{ const: "a" }, { const: "b" }] },
      { type: "string", enum: ["a", "b"] },
      { type: "string", enum: ["a", "b"] },
    ],
    [
      "an enum of numbers",
      { type: "integer", enum: [1, 2] },
      { type: "integer", enum: [1, 2] },
      { type: "integer", description: "(One of: 1, 2.)" },
    ],
    [
      "a format",
      { type: "string", format: "uri" },
      { type: "string", format: "uri" },
      { type: "string", description: "(Format: uri.)" },
    ],
    [
      "a pattern that is not valid with the u flag",
      { type: "string", pattern: "^[a\\_]$" },
      { type: "string", description: "(Pattern: ^[a\\_]$)" },
      { type: "string", description: "(Pattern: ^[a\\_]$)" },
    ],
    [
      "a draft 4 bound",
      { type: "number", minimum: 0, exclusiveMinimum: true },
      { type: "number", minimum: 0, exclusiveMinimum: 0 },
      { type: "number", minimum: 0, description: "(Above 0.)" },
    ],
    [
      "a tuple",
      { type: "array", items: [number, string], additionalItems: false },
      { type: "array", items: { anyOf: [number, string] }, maxItems: 2, description: "(In order: number, string.)" },
      { type: "array", items: { anyOf: [number, string] }, maxItems: 2, description: "(In order: number, string.)" },
    ],
    [
      "a map",
      { type: "object", patternProperties: { "^x": number }, additionalProperties: false },
      object({}, { additionalProperties: number }),
      object({}, { description: "(It takes keys that are not listed.)" }),
    ],
    [
      "an intersection",
      {
        allOf: [
          { type: "number", minimum: 1, maximum: 9 },
          { type: "integer", minimum: 3 },
        ],
      },
      { type: "integer", minimum: 3, maximum: 9 },
      { type: "integer", minimum: 3, maximum: 9 },
    ],
    ["OpenAPI's nullable", { ...string, nullable: true }, { type: ["string", "null"] }, { ...string, nullable: true }],
    [
      "malformed keywords",
      { type: "text", required: true, enum: "a", minLength: "1", items: 4 },
      { items: {} },
      { type: "array", items: string },
    ],
    ["something that is no schema", "string", {}, string],
  ])("%s", (_, given, plain, gemini) => {
    expect(repaired(object({ p: given }))).toEqual({ schema: object({ p: plain }), warnings: [] })
    expect(repaired(object({ p: given }), "gemini")).toEqual({ schema: object({ p: gemini }), warnings: [] })
  })

  test("may have the name of a keyword, or of something inherited", () => {
    const text = `{"type":"object","properties":{"__proto__":{"type":"string"},"$ref":{"type":"number"},"constructor":{"type":"string"}}}`
    for (const profile of ["default", "gemini"]) {
      const twice = JSON.parse(`{"allOf":[${text},${text}]}`)
      expect(JSON.stringify(modelSchema(twice, { profile }))).toBe(text)
    }
  })
})

test("a root choice requires what every branch requires, and says the rest in words", () => {
  const branch = (kind, name) =>
    object({ kind: { const: kind }, [name]: string }, { required: ["kind", name], additionalProperties: false })
  expect(modelSchema({ oneOf: [branch("file", "path"), branch("web", "url")] })).toEqual(
    object(
      { kind: { enum: ["file", "web"] }, path: string, url: string },
      { required: ["kind"], additionalProperties: false, description: "(Give kind and path; or kind and url.)" },
    ),
  )
})

describe("a schema past the limits is cut down with a warning", () => {
  const times = (count, make) => Object.fromEntries(Array.from({ length: count }, (_, index) => make(index)))
  const nested = (depth) => (depth === 0 ? string : object({ inner: nested(depth - 1) }))
  const doubling = (wrap) => ({
    $defs: times(60, (index) => [index, wrap({ $ref: `#/$defs/${index + 1}` })]),
    ...object({ tree: { $ref: "#/$defs/0" }, last: string }),
  })

  test.each([
    ["deep", object({ tree: nested(5000), last: string }), /too deeply/],
    ["doubling through properties", doubling((next) => object({ a: next, b: next, c: next })), /cut down/],
    ["doubling through choices", doubling((next) => ({ anyOf: [next, { ...next }] })), /cut down/],
    ["a loop of references", object({ a: { $ref: "#/properties/a" }, last: string }), /contains itself/],
    ["a remote reference", object({ a: { $ref: "https://schemas.example/a" }, last: string }), /\$ref/],
    ["a huge enum", object({ a: { enum: Object.keys(times(50_000, (n) => [n])) }, last: string }), /cut down/],
    ["a huge description", object({ a: { description: "x".repeat(1e6) }, last: string }), /cut down/],
    ["wide", object({ last: string, ...times(50_000, (index) => [`p${index}`, string]) }), /cut down/],
  ])("%s", (_, given, warning) => {
    for (const profile of ["default", "gemini"]) {
      const { schema, warnings } = repaired(given, profile)
      expect(warnings).toEqual([expect.stringMatching(warning)])
      expect(schema.properties.last).toEqual(string)
      expect(JSON.stringify(schema).length).toBeLessThanOrEqual(100_000)
      expect(modelSchema(schema, { profile })).toEqual(schema)
    }
  })
})

describe("for generated schemas", () => {
  // Few names and values, so that generated arguments often fit.
  const name = fc.constantFrom("a", "b", "c")
  const scalar = fc.constantFrom(null, true, 0, 1, 2.5, "", "a", "ab")
  const type = fc.constantFrom("string", "number", "integer", "boolean", "object", "array", "null")
  const small = fc.nat(2)
  const plain = (values) => fc.dictionary(name, values, { noNullPrototype: true })

  const { value } = fc.letrec((tie) => ({
    value: fc.oneof({ maxDepth: 3 }, scalar, scalar, fc.array(tie("value"), { maxLength: 3 }), plain(tie("value"))),
  }))

  const { schema, node } = fc.letrec((tie) => {
    const one = tie("schema")
    const several = fc.array(one, { minLength: 1, maxLength: 3 })
    const some = (...groups) =>
      fc
        .array(fc.oneof(...groups.map((group) => fc.record(group))), { maxLength: 3 })
        .map((chosen) => Object.assign({}, ...chosen))
    const scalars = [
      { type },
      { type: fc.uniqueArray(type, { minLength: 1, maxLength: 4 }) },
      { enum: fc.uniqueArray(scalar, { minLength: 1 }) },
      { const: scalar },
      { minimum: small, maxLength: small },
      { exclusiveMaximum: small, minItems: small },
      { pattern: fc.constantFrom("^a", "b$"), format: fc.constantFrom("uri", "date-time") },
      { description: fc.constantFrom("One.", "Two.", ""), default: scalar },
      { required: fc.uniqueArray(name, { maxLength: 2 }) },
      { $ref: fc.constantFrom("#", "#/$defs/x", "#/$defs/y") },
    ]
    const containers = [
      { properties: plain(one) },
      { properties: plain(one), additionalProperties: one },
      { properties: plain(one), unevaluatedProperties: fc.constant(false) },
      { patternProperties: fc.record({ "^[ab]": one }), additionalProperties: one },
      { items: one },
      { prefixItems: several },
      { anyOf: several },
      { oneOf: several },
      { allOf: several },
      { not: one },
      Object.fromEntries(["if", "then", "else"].map((keyword) => [keyword, one])),
    ]
    return {
      node: some(...scalars, ...containers, ...containers),
      schema: fc.oneof({ maxDepth: 4 }, some(...scalars), fc.boolean(), { arbitrary: tie("node"), weight: 3 }),
    }
  })

  const document = fc
    .tuple(node, plain(schema), schema, schema)
    .map(([root, properties, x, y]) =>
      JSON.parse(JSON.stringify({ properties, ...root, type: "object", $defs: { x, y } })),
    )

  const ajv = new Ajv({ strict: false, validateFormats: false, addUsedSchema: false, code: { optimize: false } })

  test.each([
    ["default", commonFaults],
    ["gemini", geminiFaults],
  ])("the %s copy is valid, within the provider's limits and its own repair", (profile, faultsOf) => {
    fc.assert(
      fc.property(document, (original) => {
        const before = JSON.stringify(original)
        const copy = modelSchema(original, { profile })
        expect(JSON.stringify(original)).toBe(before)
        expect(faultsOf(copy)).toEqual([])
        expect(ajv.validateSchema(copy)).toBe(true)
        expect(modelSchema(copy, { profile })).toEqual(copy)
      }),
      { numRuns: Number(process.env.RUNS ?? 300) },
    )
  })

  test("the default copy accepts all that the original did", () => {
    let accepted = 0
    fc.assert(
      fc.property(document, fc.array(plain(value), { minLength: 30, maxLength: 30 }), (original, candidates) => {
        let fitting
        try {
          const fits = ajv.compile({ $id: "https://schemas.example/original", ...original })
          fitting = candidates.filter((args) => fits(args))
        } catch (error) {
          // A schema that refers to itself with no value in between has no meaning, and overflows the validator.
          if (error instanceof RangeError) return
          throw error
        }
        const fitsCopy = ajv.compile(modelSchema(original))
        accepted += fitting.length
        expect(fitting.filter((args) => !fitsCopy(args))).toEqual([])
      }),
      { numRuns: Number(process.env.RUNS ?? 200) },
    )
    expect(accepted).toBeGreaterThan(1000)
  })

  test("any JSON at all becomes a usable schema", () => {
    const keyword = fc.constantFrom(
      ..."type properties items prefixItems anyOf allOf $ref enum const required pattern nullable minimum description additionalProperties".split(
        " ",
      ),
    )
    const { junk } = fc.letrec((tie) => ({
      junk: fc.oneof(
        { maxDepth: 5 },
        scalar,
        type,
        fc.array(tie("junk"), { maxLength: 3 }),
        fc.dictionary(keyword, tie("junk")),
      ),
    }))
    fc.assert(
      fc.property(junk, (given) => {
        const copy = modelSchema(object({ p: given }))
        expect([commonFaults(copy), ajv.validateSchema(copy), modelSchema(copy)]).toEqual([[], true, copy])
        expect(geminiFaults(modelSchema(given, { profile: "gemini" }))).toEqual([])
      }),
      { numRuns: Number(process.env.RUNS ?? 300) },
    )
  })
})
