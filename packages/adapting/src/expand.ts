import { entriesOf, isList, isPlainObject, own, type PlainObject, targetOf } from "@mcpstore/kernel/contracts"
import { allOf, anyOf, withoutChoice } from "./combine.js"
import { orNull, plainKeywords, readKeywords } from "./keywords.js"
import { defined, isEmpty, type Shape, typeInWords, withNote } from "./Shape.js"

/** How much of a schema to keep. */
export interface Extent {
  /** Levels of objects and arrays. */
  readonly depth: number
  /** References and combinators that lead from one to the next without reaching a property or an item. */
  readonly hops: number
  /** Properties of one object. */
  readonly width: number
  /** Characters in the value of one keyword, such as a description or an enum. */
  readonly literal: number
}

export type Loss = "depth" | "size" | "recursion" | "reference"

export interface Expansion {
  readonly shape: Shape
  readonly losses: ReadonlySet<Loss>
}

/** A schema that contains itself is shown this many times. */
const MAX_REPEATS = 2

interface Place {
  /** Levels of objects and arrays that may still be opened. */
  readonly depth: number
  /** The schemas that lead here, from the root. */
  readonly path: ReadonlyArray<PlainObject>
  /** How many of the last of those describe this same value. */
  readonly hops: number
  /** What is lost if this level is the last. */
  readonly limit: Loss
}

class OverBudget extends Error {}

/** Zod writes `{ not: {} }` where it means `false`. */
const isSatisfiable = (schema: unknown): boolean => {
  const not = own(schema, "not")
  return schema !== false && !(isPlainObject(not) && isEmpty(not))
}

/**
 * Reads a schema into a shape that accepts at least what it accepts, with its references inlined.
 * It gives up once it has read more than `budget` characters, counting a reference's target each time.
 */
export const expand = (document: unknown, extent: Extent, budget: number): Expansion | undefined => {
  const losses = new Set<Loss>()
  let spent = 0

  const spend = (characters: number): void => {
    spent += characters
    if (spent > budget) throw new OverBudget()
  }

  const keywordsOf = (schema: PlainObject): Shape => {
    const kept: Record<string, unknown> = {}
    for (const keyword of plainKeywords) {
      const value = schema[keyword]
      if (value === undefined) continue
      const { length } = typeof value === "string" ? value : JSON.stringify(value)
      spend(keyword.length + Math.min(length, extent.literal))
      if (length > extent.literal) losses.add("size")
      if (length <= extent.literal) kept[keyword] = value
      else if (keyword === "description" && typeof value === "string")
        kept[keyword] = `${value.slice(0, extent.literal).replace(/[\ud800-\udbff]$/, "")}…`
    }
    return readKeywords(kept)
  }

  const readEach = (schemas: ReadonlyArray<unknown>, place: Place): Array<Shape> => {
    spend(schemas.length)
    return schemas.filter(isSatisfiable).map((schema) => read(schema, place))
  }

  const withProperties = (shape: Shape, schema: PlainObject, inner: Place): Shape => {
    const declared = entriesOf(schema.properties)
    spend(Math.min(declared.length, extent.width))
    const shown = declared.slice(0, extent.width).filter(([, property]) => isSatisfiable(property))
    const properties = shown.map(([name, property]) => {
      spend(name.length)
      return [name, read(property, inner)] as const
    })
    const known = isPlainObject(schema.properties) ? { ...shape, properties: Object.fromEntries(properties) } : shape
    if (declared.length > extent.width) {
      losses.add("size")
      return known
    }

    const { additionalProperties: additional } = schema
    const patterned = entriesOf(schema.patternProperties).map(([, property]) => property)
    if (patterned.length === 0 && !isPlainObject(additional))
      return typeof additional === "boolean" ? { ...known, additionalProperties: additional } : known
    const others = anyOf(readEach([...patterned, additional], inner))
    return { ...known, additionalProperties: isEmpty(others) || others }
  }

  const withItems = (shape: Shape, schema: PlainObject, inner: Place): Shape => {
    const [tuple, rest] = isList(schema.items)
      ? [schema.items, schema.additionalItems]
      : [schema.prefixItems, schema.items]
    if (!isList(tuple) || tuple.length === 0) return rest === undefined ? shape : { ...shape, items: read(rest, inner) }

    const positions = readEach(tuple, inner)
    const closed = !isSatisfiable(rest) || (shape.maxItems ?? Infinity) <= tuple.length
    const items = anyOf(closed ? positions : [...positions, read(rest, inner)])
    const maxItems = closed ? Math.min(shape.maxItems ?? Infinity, tuple.length) : shape.maxItems
    return withNote(defined({ ...shape, items, maxItems }), `In order: ${positions.map(typeInWords).join(", ")}.`)
  }

  const withContents = (schema: PlainObject, place: Place): Shape => {
    const shape = keywordsOf(schema)
    if (place.depth > 0) {
      const inner = { ...place, depth: place.depth - 1, hops: 0 }
      return withItems(withProperties(shape, schema, inner), schema, inner)
    }
    const contents = [schema.properties, schema.patternProperties, schema.additionalProperties, schema.prefixItems]
    if ([...contents, schema.items].some((part) => part && typeof part === "object" && !isEmpty(part)))
      losses.add(place.limit)
    const { required: _, ...outline } = shape
    return outline
  }

  const readReference = (reference: unknown, place: Place): Shape => {
    if (typeof reference !== "string") return {}
    spend(reference.length)
    const target = targetOf(document, reference)
    if (target === undefined) losses.add("reference")
    return read(target, place)
  }

  const read = (schema: unknown, from: Place): Shape => {
    spend(1)
    if (!isPlainObject(schema)) return {}
    if (from.hops >= extent.hops || (from.hops > 0 && from.path.includes(schema, -from.hops))) {
      losses.add(from.hops >= extent.hops ? "depth" : "recursion")
      return {}
    }
    const repeats = from.path.filter((earlier) => earlier === schema).length
    const place: Place = {
      ...from,
      path: [...from.path, schema],
      hops: from.hops + 1,
      ...(repeats >= MAX_REPEATS && { depth: 0, limit: "recursion" }),
    }

    const choices = [schema.anyOf, schema.oneOf].filter(isList).map((branches) => anyOf(readEach(branches, place)))
    const outcomes = schema.if === undefined ? {} : withoutChoice(anyOf(readEach([schema.then, schema.else], place)))
    const shape = allOf([
      withContents(schema, place),
      readReference(schema.$ref, place),
      ...(isList(schema.allOf) ? readEach(schema.allOf, place) : []),
      ...choices,
      outcomes,
    ])
    return schema.nullable === true ? orNull(shape) : shape
  }

  try {
    return { shape: read(document, { depth: extent.depth, path: [], hops: 0, limit: "depth" }), losses }
  } catch (error) {
    if (error instanceof OverBudget) return undefined
    throw error
  }
}
