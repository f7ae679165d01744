import type { Validator } from "@cfworker/json-schema"
import type * as Mcp from "@modelcontextprotocol/client"
import * as Effect from "effect/Effect"
import { InvalidArguments } from "../model/errors.js"
import { exactJson, isPlainObject } from "../model/json.js"
import { quote } from "../model/suggest.js"
import type { Handler, Stage } from "./Call.js"

const BY_LAST_DIGITS = ["uniqueItems", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"]

const validators = new WeakMap<object, Validator>()

/** It rejects if the schema cannot be used. */
export const problemsWith = async (schema: object, value: unknown): Promise<Array<string>> => {
  const { Validator } = await import("@cfworker/json-schema")
  // The validator marks up the schema that it is given, and refuses `undefined` values, which JSON leaves out.
  const validator = validators.get(schema) ?? new Validator(JSON.parse(JSON.stringify(schema)), "2020-12", false)
  validators.set(schema, validator)
  const text = exactJson.stringify(value)
  const { errors } = validator.validate(JSON.parse(text))
  // The validator sees big integers rounded, so what depends on their last digits is left to the server.
  if (errors.some(({ keyword }) => BY_LAST_DIGITS.includes(keyword)) && exactJson.markText(text) !== text) return []
  return errors
    .filter(({ keyword }) => keyword !== "properties")
    .map(({ instanceLocation, error }) => `${instanceLocation} ${error}`)
}

/** A schema that cannot be used leaves the judgement to the server. */
const againstSchema =
  (tool: Mcp.Tool, next: Handler): Handler =>
  (call) =>
    Effect.flatMap(
      Effect.promise(() => problemsWith(tool.inputSchema, call.arguments).catch(() => [])),
      (problems) => {
        if (problems.length === 0) return next(call)
        const message = `The arguments do not fit the schema of ${quote(call.name)}: ${problems.slice(0, 5).join(" ")}`
        return Effect.fail(new InvalidArguments({ message }))
      },
    )

/** A tool's arguments must be an object, and with `validateArguments` they must fit its schema. */
export const validate: Stage = (next, { service, tool }) => {
  if (!tool) return next
  const checked = service.validateArguments ? againstSchema(tool.raw, next) : next
  return (call) =>
    isPlainObject(call.arguments)
      ? checked(call)
      : new InvalidArguments({ message: `The arguments of ${quote(call.name)} must be an object.` })
}
