import { defineTransport, type Plugin, type TransportDefinition } from "@mcpstore/plugin"
import { HttpOptions, isWebUrl, type Kind } from "./options.js"

const remote = (kind: Kind): TransportDefinition<HttpOptions> => ({
  name: kind,
  options: HttpOptions,
  guarded: true,
  open: async (options, context) => (await import("./wires.js")).openWire(kind, options, context),
  login: {
    begin: async (options, context, redirectUri) =>
      (await import("./oauth/login.js")).begin(options, context, redirectUri),
    finish: async (options, context, callbackUrl) =>
      (await import("./oauth/login.js")).finish(options, context, callbackUrl),
    identity: async (options, context) => (await import("./oauth/record.js")).identityOf(options, context.credentials),
  },
})

/** Streamable HTTP. A definition with a bare `url` falls back to SSE. */
export const httpTransport: Plugin = defineTransport({ ...remote("http"), infer: ({ url }) => isWebUrl(url) })

/** The HTTP with server-sent events of protocol revision 2024-11-05. */
export const sseTransport: Plugin = defineTransport(remote("sse"))
