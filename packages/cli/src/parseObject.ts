import { exactJson, isPlainObject, type PlainObject } from "@mcpstore/kernel"
import { UsageError } from "./exit.js"

/** The parser's own message is left out, because it quotes the input, which may hold a secret. */
export const parseObject = (json: string, what: string): PlainObject => {
  try {
    const value = exactJson.parse(json)
    if (isPlainObject(value)) return value
  } catch {
    // Reported below, as any other input that is no object.
  }
  throw new UsageError(`${what} must be a JSON object in quotes, such as '{"key": "value"}'.`)
}
