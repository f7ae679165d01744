import * as Mcp from "@modelcontextprotocol/server"
import { own, type PlainObject, product } from "@mcpstore/kernel"
import type { Backend } from "./Backend.js"
import { textOf } from "./backlog.js"
import { callTool } from "./callTool.js"
import { Cancellation } from "./Cancellation.js"
import type { Exchange } from "./Exchange.js"
import { type Begun, type PlainCall, plainCallIn, takeShortcut } from "./shortcut.js"

const VERSION = "2026-07-28"
const ENVELOPE = [Mcp.PROTOCOL_VERSION_META_KEY, Mcp.CLIENT_INFO_META_KEY, Mcp.CLIENT_CAPABILITIES_META_KEY]
const STAMP = { [Mcp.SERVER_INFO_META_KEY]: product }

const routing = new WeakMap<object, boolean>()

/** Its arguments must be compared with headers. */
const isRouted = (schema: PlainObject): boolean => {
  const routed = routing.get(schema) ?? JSON.stringify(schema).includes('"x-mcp-header"')
  routing.set(schema, routed)
  return routed
}

/** A client sends the same envelope each time, so the last that passed is not checked again. */
let lastValid: string | undefined

const isValidEnvelope = ({ id, name, meta }: PlainCall): boolean => {
  const text = JSON.stringify(meta)
  if (text === lastValid) return true
  const body = { jsonrpc: "2.0", id, method: "tools/call", params: { name, _meta: meta } }
  const { kind } = Mcp.classifyInboundRequest({ httpMethod: "POST", protocolVersionHeader: VERSION, body })
  if (kind === "modern") lastValid = text
  return kind === "modern"
}

/** The call, if the SDK would let it through with no more checks than these. */
export const modernCallIn = (
  { catalog }: Backend,
  { request, admission }: Exchange,
  body: unknown,
): PlainCall | undefined => {
  const call = plainCallIn(body, ENVELOPE)
  const { headers } = request
  if (!call || own(call.meta, Mcp.PROTOCOL_VERSION_META_KEY) !== VERSION) return undefined
  if (headers["mcp-protocol-version"] !== VERSION || headers["mcp-method"] !== "tools/call") return undefined
  if (headers["mcp-name"] !== call.name || call.name.startsWith("=?")) return undefined
  const [tool] = catalog.view(admission.agent).toolDirectory().find(call.name)
  return tool && !isRouted(tool.shown.inputSchema) && isValidEnvelope(call) ? call : undefined
}

/** Gives the call back if its outcome is for the SDK to write. */
export const callModern = async (backend: Backend, exchange: Exchange, call: PlainCall): Promise<Begun | undefined> => {
  const { response, outlet, admission } = exchange
  const client = { agent: admission.agent, user: admission.user, modern: true, declared: () => undefined }
  const leaving = new Cancellation()
  response.on("close", () => response.writableEnded || leaving.abort())
  let unfinished: Begun | undefined
  await takeShortcut(call, {
    signal: leaving,
    run: (request) => callTool(backend, client, request, call, (result) => result),
    answer: (result) =>
      outlet.json(
        200,
        textOf({ jsonrpc: "2.0", id: call.id, result: { resultType: "complete", ...result, _meta: STAMP } }),
      ),
    handOver: (begun) => (unfinished = begun),
  })
  return unfinished
}
