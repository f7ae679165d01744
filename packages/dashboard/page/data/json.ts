export type JsonObject = Readonly<Record<string, unknown>>

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value)

/** An object's keys and values, and none for anything else. */
export const membersOf = (value: unknown): Map<string, unknown> => new Map(isObject(value) ? Object.entries(value) : [])

/** Throws an error for people if the text is not one JSON object. */
export const parseObject = (text: string): JsonObject => {
  const value: unknown = JSON.parse(text)
  if (isObject(value)) return value
  throw new Error("This must be a JSON object, in braces.")
}
