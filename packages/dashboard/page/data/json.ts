// By its path, since the kernel's entry points would bring Node's modules into the page.
import { exactJson } from "../../../kernel/src/model/exactJson.js"

export { exactJson }

export type JsonObject = Readonly<Record<string, unknown>>

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value)

/** An object's keys and values, and none for anything else. */
export const membersOf = (value: unknown): Map<string, unknown> => new Map(isObject(value) ? Object.entries(value) : [])

/** Any JSON value, with a `bigint` for each integer that a number would change. */
export const parseValue = (text: string): unknown => {
  // The brackets give a bare integer a holder. This fails first, with a message about the text as it was typed.
  JSON.parse(text)
  return exactJson.withBigInts(exactJson.parse<[unknown]>(`[${text}]`))[0]
}

/** Throws an error for people if the text is not one JSON object. */
export const parseObject = (text: string): JsonObject => {
  const value = exactJson.parse(text)
  if (isObject(value)) return value
  throw new Error("This must be a JSON object, in braces.")
}
