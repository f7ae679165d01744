import { definePlugin, defineTransport } from "mcpstore/plugin"
import { z } from "zod"
import { makeWire } from "./wire.js"

/** Written beside the plugin's name in `mcpstore.plugins`. */
const PluginOptions = z.strictObject({ maxMessageMegabytes: z.number().positive().default(64) })

/** Written in each service that uses the transport. */
const ServiceOptions = z.object({
  url: z.url({ protocol: /^wss?$/, error: "it must be a ws:// or wss:// address" }),
  headers: z.record(z.string(), z.string()).default({}),
})

export default definePlugin({
  options: PluginOptions,
  create: ({ maxMessageMegabytes }) =>
    defineTransport({
      name: "websocket",
      apiVersion: 1,
      options: ServiceOptions,
      infer: ({ url = "" }) => /^wss?:\/\//i.test(url),
      open: async ({ url, headers }, { auth }) =>
        makeWire(url, {
          headers: { ...headers, ...(await auth?.({ url, reason: "connect" })) },
          maxPayload: Math.ceil(maxMessageMegabytes * 2 ** 20),
        }),
    }),
})
