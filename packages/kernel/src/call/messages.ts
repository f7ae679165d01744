import * as Effect from "effect/Effect"
import { ProtocolError } from "../model/errors.js"
import { isList, isPlainObject, own, type PlainObject } from "../model/json.js"
import { quote } from "../model/suggest.js"
import type { Call, Method } from "./Call.js"

export const paramsOf = ({ method, target, arguments: args }: Call): PlainObject => {
  if (method === "resources/read") return { uri: target }
  if (method !== "completion/complete") return { name: target, arguments: args }
  const type = own(args.ref, "type")
  return { ...args, ref: type === "ref/prompt" ? { type, name: target } : { type, uri: target } }
}

const fits: Readonly<Record<Method, (result: PlainObject) => boolean>> = {
  "tools/call": ({ content }) => isList(content),
  "resources/read": ({ contents }) => isList(contents),
  "prompts/get": ({ messages }) => isList(messages),
  "completion/complete": ({ completion }) => isPlainObject(completion),
}

/** A result that has what its method promises. */
export const checkedResult = (
  { method, service, options }: Call,
  result: PlainObject,
): Effect.Effect<PlainObject, ProtocolError> => {
  if (fits[method](result)) return Effect.succeed(result)
  // A server that gives only structured content may leave the other out.
  if (method === "tools/call") return Effect.succeed({ ...result, content: [] })
  if (options.relay !== undefined && result.resultType === "input_required") return Effect.succeed(result)
  const message = `Service ${quote(service.name)} gave an answer to ${method} that is not MCP.`
  return new ProtocolError({ service: service.name, message })
}
