import * as Effect from "effect/Effect"
import fc from "fast-check"
import * as Toml from "smol-toml"
import { describe, expect, test } from "vitest"
import * as Yaml from "yaml"
import { diff } from "../../dist/kernel/index.js"
import { formats } from "./support.js"

const key = fc.constantFrom("a", "b", "c", "@d", "e f", "g.h", "7", "天气", "constructor", "null", 'q"')
const scalar = fc.oneof(
  fc.constantFrom("x", "", "yes", "1.10", "a: b", "a # b", "${V}", "two\nlines", "https://h/p", "[,]", "// c", "'"),
  fc.integer({ min: -5, max: 99 }),
  fc.boolean(),
)
const { map } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3, depthIdentifier: "value" },
    scalar,
    tie("map"),
    fc.array(tie("value"), { maxLength: 3 }),
  ),
  map: fc.dictionary(key, tie("value"), { maxKeys: 4, noNullPrototype: true }),
}))

/** A document that differs from `value` here and there, as after a write. */
const varied = (value, pick) => {
  const roll = pick(fc.nat, 9)
  if (roll === 9) return pick(() => fc.oneof(scalar, map))
  if (typeof value !== "object") return value
  const kept = Object.entries(value)
    .filter(() => pick(fc.nat, 4) < 4)
    .map(([name, item]) => [name, varied(item, pick)])
  const extra = roll > 5 ? [[pick(() => key), pick(() => fc.oneof(scalar, map))]] : []
  return Array.isArray(value) ? [...kept, ...extra].map(([, item]) => item) : Object.fromEntries([...kept, ...extra])
}

const json = (value, pick, indent = "") => {
  if (typeof value !== "object") return JSON.stringify(value)
  const list = Array.isArray(value)
  const stacked = pick(fc.boolean)
  const gap = () => pick(fc.constantFrom, "", "", " ", " /* inner */ ", " // inner\n")
  const items = Object.entries(value).map(([name, item]) => {
    const label = list ? "" : `${JSON.stringify(name)}: `
    return `${stacked ? `\n${indent}  ` : ""}${label}${json(item, pick, `${indent}  `)}${gap()}`
  })
  const trailing = items.length > 0 && pick(fc.boolean) ? "," : ""
  const body = `${gap()}${items.join(`,${gap()}`)}${trailing}${stacked ? `\n${indent}` : ""}`
  return list ? `[${body}]` : `{${body}}`
}

const yaml = (value, pick) => {
  const document = new Yaml.Document(value, { aliasDuplicateObjects: false })
  Yaml.visit(document, {
    Collection: (_, node) => {
      node.flow = pick(fc.nat, 3) === 3
    },
    Pair: (_, pair) => {
      if (pick(fc.nat, 5) === 5) pair.key.commentBefore = " inner"
    },
    Scalar: (role, node) => {
      if (role !== "key" && pick(fc.nat, 5) === 5) node.comment = " inner"
    },
  })
  return document.toString({ indent: pick(fc.constantFrom, 2, 4), indentSeq: pick(fc.boolean) })
}

const toml = (value, pick) => {
  const inline = (item) => {
    if (typeof item !== "object") return JSON.stringify(item)
    if (Array.isArray(item))
      return pick(fc.boolean) ? `[${item.map(inline)}]` : `[\n  ${item.map(inline).join(",\n  ")}\n]`
    return `{ ${Object.entries(item).map(([name, inner]) => `${JSON.stringify(name)} = ${inline(inner)}`)} }`
  }
  const sections = []
  const lines = (table, path, dotted) =>
    Object.entries(table).flatMap(([name, item]) => {
      const label = JSON.stringify(name)
      const style =
        typeof item === "object" && !Array.isArray(item) && Object.keys(item).length > 0 ? pick(fc.nat, 3) : 0
      if (style === 0) return [`${[...dotted, label].join(".")} = ${inline(item)}${pick(fc.boolean) ? " # inner" : ""}`]
      if (style === 1) return lines(item, path, [...dotted, label])
      const header = [...path, ...dotted, label]
      const own = lines(item, header, [])
      if (own.length > 0) sections.unshift("", `[${header.join(".")}]`, ...own)
      return []
    })
  const top = lines(value, [], [])
  return `${[...top, ...sections].join("\n")}\n`
}

const run = (effect) => Effect.runPromise(effect)

describe.each([
  ["json", json, "//", JSON.parse],
  ["yaml", yaml, "#", Yaml.parse],
  ["toml", toml, "#", Toml.parse],
])("the %s format", (name, write, comment, oracle) => {
  test("gives the wanted value after any edit, and keeps outer comments and line endings", async () => {
    const format = (await formats()).get(name)
    const property = fc.asyncProperty(map, fc.gen(), fc.boolean(), async (inner, pick, windows) => {
      const [before, after] = [inner, varied(inner, pick)].map((root) => ({ first: 1, root, ...(windows && { z: 1 }) }))
      const unix = `${comment} head\n${write(before, pick)}\n${comment} foot\n`
      const text = windows ? unix.replaceAll("\n", "\r\n") : unix
      fc.pre(diff(await run(format.parse(text)).catch(() => ({})), before).length === 0)
      const edited = await run(format.edit(text, diff(before, after)))
      expect(await run(format.parse(edited)).catch(String), `${text}\nbecame\n${edited}`).toEqual(after)
      expect(edited).toMatch(new RegExp(`^${comment} head.*${comment} foot`, "s"))
      expect(edited).not.toMatch(windows ? /(?<!\r)\n/ : /\r/)
    })
    await fc.assert(property, { numRuns: 400 })
  })

  test("only inserts text when a key is added", async () => {
    const format = (await formats()).get(name)
    const property = fc.asyncProperty(map, fc.gen(), async (root, pick) => {
      const text = write({ root: { first: 1, ...root } }, pick)
      fc.pre(await run(format.parse(text)).then(Boolean, () => false))
      const edited = await run(format.edit(text, [{ op: "set", path: ["root", "new"], value: { url: "u" } }]))
      let matched = 0
      const kept = text.replace(/\s/g, "")
      for (const character of edited) if (character === kept[matched]) matched++
      expect(kept.slice(matched), `${text}\nbecame\n${edited}`).toBe("")
    })
    await fc.assert(property, { numRuns: 150 })
  })

  test("writes a new file that another parser reads alike", async () => {
    const format = (await formats()).get(name)
    const property = fc.asyncProperty(map, async (root) => {
      const edited = await run(format.edit("", diff({}, { root, list: ["a"] })))
      expect(JSON.parse(JSON.stringify(oracle(edited)))).toEqual({ root, list: ["a"] })
    })
    await fc.assert(property)
  })
})
