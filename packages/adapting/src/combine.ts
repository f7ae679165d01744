// Where the result cannot be exact, each function here errs toward accepting more.
import { canonicalText } from "@mcpstore/kernel/contracts"
import {
  admits,
  defined,
  isEmpty,
  lowerBounds,
  type Shape,
  splitAnnotations,
  type TypeName,
  typesOf,
  upperBounds,
  withNote,
  withTypes,
} from "./Shape.js"

export const distinct = <A>(values: ReadonlyArray<A>): Array<A> => [
  ...new Map(values.map((value) => [canonicalText(value), value])).values(),
]

const valuesOf = <K extends keyof Shape>(shapes: ReadonlyArray<Shape>, keyword: K): Array<NonNullable<Shape[K]>> =>
  shapes.flatMap((shape) => {
    const value = shape[keyword]
    return value === undefined || value === null ? [] : [value]
  })

const declarations = (shapes: ReadonlyArray<Shape>): Map<string, Array<{ owner: Shape; shape: Shape }>> => {
  const byName = new Map<string, Array<{ owner: Shape; shape: Shape }>>()
  for (const owner of shapes) {
    for (const [name, shape] of Object.entries(owner.properties ?? {})) {
      const known = byName.get(name)
      if (known) known.push({ owner, shape })
      else byName.set(name, [{ owner, shape }])
    }
  }
  return byName
}

/** The values that are in every list. */
const common = <A>([first = [], ...rest]: ReadonlyArray<ReadonlyArray<A>>): Array<A> =>
  rest.reduce<Array<A>>(
    (kept, list) => {
      const texts = new Set(list.map(canonicalText))
      return kept.filter((value) => texts.has(canonicalText(value)))
    },
    [...first],
  )

const commonTypes = (shapes: ReadonlyArray<Shape>): Array<TypeName> => {
  const lists = shapes.map(typesOf).filter((types) => types !== undefined)
  const inAll = (type: TypeName): boolean =>
    lists.every((types) => types.includes(type) || (type === "integer" && types.includes("number")))
  return [...new Set(lists.flat())].filter(inAll)
}

const additionalOfAll = (shapes: ReadonlyArray<Shape>): Shape | boolean | undefined => {
  const given = valuesOf(shapes, "additionalProperties")
  const schemas = given.filter((value) => typeof value === "object")
  if (given.includes(false)) return false
  return schemas.length > 0 ? allOf(schemas) : given[0]
}

/** One shape for the values that fit all of these. Of two annotations, the earlier is kept. */
export const allOf = (given: ReadonlyArray<Shape>): Shape => {
  const shapes = given.filter((shape) => !isEmpty(shape))
  if (shapes.length <= 1) return shapes[0] ?? {}

  const choice = shapes.find((shape) => shape.anyOf)
  const parts = shapes.map((shape) => (shape === choice ? shape : withoutChoice(shape)))
  const merged: Shape = {}
  for (const part of parts.toReversed()) Object.assign(merged, part)

  for (const bound of lowerBounds)
    if (bound in merged) merged[bound] = valuesOf(parts, bound).reduce((a, b) => Math.max(a, b))
  for (const bound of upperBounds)
    if (bound in merged) merged[bound] = valuesOf(parts, bound).reduce((a, b) => Math.min(a, b))

  const values = common(valuesOf(parts, "enum"))
  if (values.length > 0) merged.enum = values
  if (merged.items) merged.items = allOf(valuesOf(parts, "items"))
  if (merged.required) merged.required = [...new Set(valuesOf(parts, "required").flat())]
  if ("additionalProperties" in merged) merged.additionalProperties = additionalOfAll(parts)
  if (merged.properties) {
    merged.properties = Object.fromEntries(
      [...declarations(parts)].map(([name, found]) => [name, allOf(found.map(({ shape }) => shape))]),
    )
  }
  return withTypes(merged, commonTypes(parts))
}

const spliced = (branch: Shape): ReadonlyArray<Shape> => {
  if (!branch.anyOf) return [branch]
  const { anyOf: _, ...others } = splitAnnotations(branch).constraints
  return isEmpty(others) ? branch.anyOf : [withoutChoice(branch)]
}

const isBareEnum = ({ type: _, enum: values, ...rest }: Shape): boolean => values !== undefined && isEmpty(rest)

/** One shape for the values that fit any of these. */
export const anyOf = (given: ReadonlyArray<Shape>): Shape => {
  if (given.length <= 1) return given[0] ?? {}
  const { annotations } = splitAnnotations(given.find((branch) => branch.anyOf) ?? {})
  const branches = distinct(given.flatMap(spliced))
  const [first = {}] = branches
  if (branches.length === 1) return { ...annotations, ...first }
  if (branches.every((branch) => isBareEnum(branch) && String(branch.type) === String(first.type)))
    return { ...annotations, ...first, enum: distinct(valuesOf(branches, "enum").flat()) }
  return { ...annotations, anyOf: branches }
}

/** A property as several branches declare it. A description that they agree on is given once. */
const eitherDeclaration = (shapes: ReadonlyArray<Shape>): Shape => {
  const [description, ...others] = new Set(valuesOf(shapes, "description"))
  if (description === undefined || others.length > 0) return anyOf(shapes)
  return { ...anyOf(shapes.map(({ description: _, ...rest }) => rest)), description }
}

const isOpen = (shape: Shape): boolean => shape.additionalProperties !== false

/** The object keywords that every one of these branches satisfies. */
const eitherObject = (branches: ReadonlyArray<Shape>): Shape => {
  const open = branches.filter(isOpen).length
  const properties = [...declarations(branches)].map(([name, found]): [string, Shape] => {
    // An open branch that does not declare a property takes any value for it. The declared shapes stay as guidance.
    const unconstrained = found.filter(({ owner }) => isOpen(owner)).length < open
    return [name, eitherDeclaration([...found.map(({ shape }) => shape), ...(unconstrained ? [{}] : [])])]
  })
  const required = common(branches.map((branch) => branch.required ?? []))
  return defined({
    properties: properties.length > 0 ? Object.fromEntries(properties) : undefined,
    required: required.length > 0 ? required : undefined,
    additionalProperties: branches.length > 0 && open === 0 ? false : undefined,
  })
}

const requirementsInWords = (branches: ReadonlyArray<Shape>): string | undefined => {
  const sets = new Set(branches.map((branch) => branch.required?.join(" and ")))
  return sets.size > 1 && !sets.has(undefined) ? `Give ${[...sets].join("; or ")}.` : undefined
}

/** The same shape with its `anyOf` folded in: it has every branch's properties, and requires what they all require. */
export const withoutChoice = ({ anyOf: branches, ...rest }: Shape): Shape => {
  if (!branches) return rest
  const objects = branches.filter((branch) => admits(branch, "object"))
  const arrays = branches.filter((branch) => admits(branch, "array"))
  const folded = eitherObject(objects)
  if (arrays.some(({ items }) => items)) folded.items = anyOf(arrays.map(({ items }) => items ?? {}))

  const types = branches.every(({ type }) => type) ? valuesOf(branches, "type").flat() : []
  const merged = allOf([rest, withTypes(folded, types)])
  const note = requirementsInWords(objects)
  return note ? withNote(merged, note) : merged
}
