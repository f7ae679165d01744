import { defineTransport, type Plugin } from "@mcpstore/kernel/plugin"
import { HttpOptions, isWebUrl } from "./options.js"

/** Streamable HTTP. A definition with a bare `url` falls back to SSE. */
export const httpTransport: Plugin = defineTransport({
  name: "http",
  options: HttpOptions,
  guarded: true,
  infer: ({ url }) => isWebUrl(url),
  open: async (options, context) => (await import("./wires.js")).openWire("http", options, context),
})

/** The HTTP with server-sent events of protocol revision 2024-11-05. */
export const sseTransport: Plugin = defineTransport({
  name: "sse",
  options: HttpOptions,
  guarded: true,
  open: async (options, context) => (await import("./wires.js")).openWire("sse", options, context),
})
