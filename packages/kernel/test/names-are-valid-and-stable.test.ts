import fc from "fast-check"
import { expect, test } from "vitest"
import { directoryMaker } from "../src/catalog/Directory.ts"
import { assignNames, localNameOf, ownedKeys } from "../src/model/naming.ts"

const wanted = fc.oneof(
  fc.string({ unit: fc.constantFrom("a", "b", "_", "-", ".", " ", "1", "é", "天"), maxLength: 4 }),
  fc.string({ unit: "grapheme", maxLength: 80, size: "max" }),
)
const requests = fc
  .array(wanted, { maxLength: 30, size: "max" })
  .map((all) => all.map((each, index) => ({ wanted: each, identity: String(index) })))

test("names are valid, unique even when - is read as _, and the same in any order", () =>
  fc.assert(
    fc.property(requests, fc.integer({ min: 16, max: 63 }), (asked, limit) => {
      const { names } = assignNames(asked, limit)
      expect(names.filter((name) => !/^[A-Za-z_][\w-]*$/.test(name) || name.length > limit)).toEqual([])
      expect(new Set(names.map((name) => name.replaceAll("-", "_"))).size).toBe(asked.length)
      expect(assignNames(asked.toReversed(), limit).names.toReversed()).toEqual(names)
    }),
    { numRuns: 500 },
  ))

test("a valid name that nothing contests is kept", () =>
  fc.assert(
    fc.property(requests, fc.stringMatching(/^kept_[A-Za-z0-9_]{1,50}$/), (others, name) => {
      expect(assignNames([{ wanted: name, identity: "kept" }, ...others], 63).names[0]).toBe(name)
    }),
  ))

test("an agent's service gets its name back from either of its keys", () =>
  fc.assert(
    fc.property(fc.string({ minLength: 1 }), fc.string({ minLength: 1 }), (local, agent) => {
      expect(ownedKeys(local, agent).map((key) => localNameOf(key, agent))).toEqual([local, local])
    }),
  ))

test("naming each group of rival services by itself gives the names that naming them all together would", () => {
  const directoryOf = directoryMaker(
    ({ listing }) => listing.tools.map((raw) => ({ raw, shown: raw })),
    ({ name }) => name,
  )
  const prefix = fc.oneof(
    fc.constant(""),
    wanted.map((text) => `${text}_`),
    fc.constantFrom("a_", "a_b_", "a-b_", "1_", "_1_"),
  )
  const service = fc.record({
    prefix,
    tools: fc.uniqueArray(fc.oneof(wanted, fc.constantFrom("b_a", "a")), { maxLength: 5 }),
  })
  fc.assert(
    fc.property(fc.array(service, { maxLength: 6 }), fc.integer({ min: 16, max: 63 }), (services, limit) => {
      const members = services.map(({ prefix, tools }, index) => ({
        name: `s${index}`,
        prefix,
        suffix: "",
        listed: true,
        listing: { tools: tools.map((name) => ({ name })) },
      }))
      const together = members.flatMap(({ name, prefix, listing }) =>
        listing.tools.map((tool) => ({ wanted: prefix + tool.name, identity: JSON.stringify([name, tool.name]) })),
      )
      expect(directoryOf(members, limit).listed.toSorted()).toEqual(assignNames(together, limit).names.toSorted())
    }),
    { numRuns: 500 },
  )
})
