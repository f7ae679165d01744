import { readFileSync } from "node:fs"
import { join } from "node:path"
import { expect, test } from "vitest"
import { root } from "../support/processes.js"

const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8"))
const promised = JSON.parse(readFileSync(new URL("exports.json", import.meta.url), "utf8"))
const entries = Object.entries(manifest.exports)
  .filter(([, target]) => target.types)
  .map(([path, { types }]) => [`mcpstore${path.slice(1)}`, types])

const declaredIn = (file) => {
  const text = readFileSync(join(root, file), "utf8")
  expect(text).not.toMatch(/^export (type )?\*/m)
  const listed = [...text.matchAll(/^export (?:type )?\{([^}]*)\}/gm)].flatMap(
    ([, list]) => list.match(/\w+(?=,|\s*$)/g) ?? [],
  )
  const declared = text.match(/(?<=^export (?:declare \w+|interface|type) )\w+|(?<=^export )default/gm) ?? []
  return [...listed, ...declared]
}

test("each entry point is listed", () => {
  expect(entries.map(([name]) => name)).toEqual(Object.keys(promised))
})

// A name in exports.json is kept in every later release: add to it with care, and never take one out.
test.each(entries)("%s exports the promised names and no others", async (name, declarations) => {
  const values = Object.keys(await import(name)).toSorted()
  const types = declaredIn(declarations).filter((each) => !values.includes(each))
  expect({ values, types: types.toSorted() }).toEqual(promised[name])
})
