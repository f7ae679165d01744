import type { Validator } from "@cfworker/json-schema"
import type * as Mcp from "@modelcontextprotocol/client"
import * as Effect from "effect/Effect"
import { InvalidArguments } from "../model/errors.js"
import type { Arguments } from "../model/mcp.js"
import { quote } from "../model/suggest.js"

const validators = new WeakMap<Mcp.Tool, Validator>()

const problemsWith = async (tool: Mcp.Tool, args: Arguments): Promise<Array<string>> => {
  const { Validator } = await import("@cfworker/json-schema")
  // The validator marks up the schema that it is given, and refuses `undefined` values, which JSON leaves out.
  const validator =
    validators.get(tool) ?? new Validator(JSON.parse(JSON.stringify(tool.inputSchema)), "2020-12", false)
  validators.set(tool, validator)
  const { errors } = validator.validate(JSON.parse(JSON.stringify(args)))
  return errors
    .filter(({ keyword }) => keyword !== "properties")
    .map(({ instanceLocation, error }) => `${instanceLocation} ${error}`)
}

/** Checks arguments against a tool's schema. A schema that cannot be used leaves the judgement to the server. */
export const validateArguments = (
  name: string,
  tool: Mcp.Tool,
  args: Arguments,
): Effect.Effect<void, InvalidArguments> =>
  Effect.flatMap(
    Effect.promise(() => problemsWith(tool, args).catch(() => [])),
    (problems) =>
      problems.length === 0
        ? Effect.void
        : new InvalidArguments({
            message: `The arguments do not fit the schema of ${quote(name)}: ${problems.slice(0, 5).join(" ")}`,
          }),
  )
