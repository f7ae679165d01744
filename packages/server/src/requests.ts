import type { IncomingMessage } from "node:http"
import { exactJson, nestsDeeperThan } from "@mcpstore/kernel"
import * as Schema from "effect/Schema"
import * as SchemaIssue from "effect/SchemaIssue"
import { Refusal } from "./problems.js"

export const MAX_BODY_BYTES = 4 * 1024 * 1024
const MAX_DEPTH = 256

const parse = (text: string): unknown => {
  try {
    return exactJson.parse(text)
  } catch {
    // The parser's own message quotes the input, which may hold a secret.
    throw new Refusal("BadRequest", "The body is not valid JSON.")
  }
}

/** An empty body is `{}`, so a tool with no arguments needs none. */
export const readJson = async (request: IncomingMessage, limit: number): Promise<unknown> => {
  const tooLarge = (): Refusal =>
    new Refusal("ContentTooLarge", `The body is larger than the limit of ${limit / 2 ** 20} MB.`)
  if (Number(request.headers["content-length"]) > limit) throw tooLarge()
  const chunks: Array<Buffer> = []
  let bytes = 0
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    bytes += chunk.length
    if (bytes > limit) throw tooLarge()
    chunks.push(chunk)
  }
  const body = bytes === 0 ? {} : parse(new TextDecoder().decode(Buffer.concat(chunks)))
  if (nestsDeeperThan(body, MAX_DEPTH))
    throw new Refusal("BadRequest", `The body may nest ${MAX_DEPTH} levels at most.`)
  return body
}

const describe = SchemaIssue.makeFormatterDefault()

/** An unknown key is refused, since a misspelt filter would otherwise widen what it was meant to narrow. */
export const checker = (schema: Schema.Decoder<unknown>, part: string): ((input: unknown) => unknown) => {
  const decode = Schema.decodeUnknownResult(schema, { onExcessProperty: "error" })
  return (input) => {
    const result = decode(input)
    if (result._tag === "Success") return result.success
    throw new Refusal("BadRequest", `The ${part} is invalid: ${describe(result.failure.issue).replace(/\s+/g, " ")}`)
  }
}
