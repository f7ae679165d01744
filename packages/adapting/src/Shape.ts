export const typeNames = ["string", "number", "integer", "boolean", "object", "array", "null"] as const

export type TypeName = (typeof typeNames)[number]

export const lowerBounds = ["minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties"] as const
export const upperBounds = ["maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties"] as const

type Bounds = { [Keyword in (typeof lowerBounds | typeof upperBounds)[number]]?: number }

export type Literal = string | number | boolean | null | Array<Literal> | { [key: string]: Literal }

/** The part of JSON Schema that models are shown. It has no references, and no branch of an `anyOf` has its own. */
export type Shape = Bounds & {
  type?: TypeName | Array<TypeName>
  title?: string
  description?: string
  default?: Literal
  examples?: Array<Literal>
  deprecated?: boolean
  enum?: Array<Literal>
  format?: string
  pattern?: string
  multipleOf?: number
  uniqueItems?: boolean
  items?: Shape
  properties?: Record<string, Shape>
  required?: Array<string>
  additionalProperties?: Shape | boolean
  anyOf?: Array<Shape>
  /** Only in the Gemini profile. */
  nullable?: boolean
}

export const typesOf = ({ type }: Shape): ReadonlyArray<TypeName> | undefined =>
  typeof type === "string" ? [type] : type

export const admits = (shape: Shape, type: TypeName): boolean => typesOf(shape)?.includes(type) ?? true

export const isEmpty = (value: object | undefined): boolean => value === undefined || Object.keys(value).length === 0

/** Splits what only informs from what constrains. */
export const splitAnnotations = (shape: Shape): { readonly annotations: Shape; readonly constraints: Shape } => {
  const { title, description, default: initial, examples, deprecated, ...constraints } = shape
  return { annotations: defined({ title, description, default: initial, examples, deprecated }), constraints }
}

/** Without the keywords whose value is undefined. */
export const defined = (shape: Shape): Shape =>
  Object.fromEntries(Object.entries(shape).filter(([, value]) => value !== undefined))

/** Gives a shape these types, with the `items` and `properties` that providers demand of them. */
export const withTypes = (shape: Shape, types: Iterable<TypeName>): Shape => {
  const list = [...new Set(types)]
  if (list.length === 0) return shape
  const { type: _, ...rest } = shape
  const typed: Shape = { type: list.length === 1 ? list[0] : list, ...rest }
  if (list.includes("array")) typed.items ??= {}
  if (list.includes("object")) typed.properties ??= {}
  return typed
}

/** Says in words what the keywords cannot. */
export const withNote = (shape: Shape, note: string): Shape => ({
  ...shape,
  description: shape.description ? `${shape.description} (${note})` : `(${note})`,
})

/** A type in a few words, such as `array of string` or `number or null`. */
export const typeInWords = (shape: Shape): string => {
  const own = typesOf(shape)?.map((type) => {
    const items = type === "array" && shape.items ? typeInWords(shape.items) : "any"
    if (items === "any") return type
    return items.includes(" or ") ? `array of (${items})` : `array of ${items}`
  })
  const words = own ?? shape.anyOf?.map(typeInWords).filter((word) => word !== "any") ?? []
  return [...new Set(shape.nullable ? [...words, "null"] : words)].join(" or ") || "any"
}
