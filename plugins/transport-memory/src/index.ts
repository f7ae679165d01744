import type { JSONRPCMessage, Transport } from "@modelcontextprotocol/client"
import { defineTransport, exactJson, type Plugin, type Wire } from "@mcpstore/plugin"
import * as Schema from "effect/Schema"

/** An `McpServer` or `Server` of the official SDK, 1.x or 2.x. */
interface ServerObject {
  readonly connect: (transport: Transport) => Promise<void>
}

type ServerOption = ServerObject | (() => ServerObject | Promise<ServerObject>)

const isServerOption = (value: unknown): value is ServerOption =>
  typeof value === "function" || (typeof value === "object" && value !== null && "connect" in value)

const Options = Schema.Struct({
  server: Schema.declare(isServerOption, { expected: "an MCP server object, or a function that makes one" }),
})

/** Two ends of a link. Messages cross it as JSON, so neither side can change what the other holds. */
const makeLink = (): readonly [Wire, Transport] => {
  let open = true
  const close = async (): Promise<void> => {
    if (!open) return
    open = false
    for (const end of ends) end.onclose?.()
  }
  const endTo = (other: 0 | 1): Transport => ({
    start: async () => undefined,
    send: async (message) => {
      const parsed = exactJson.parse<JSONRPCMessage>(exactJson.stringify(message))
      // The server's code has no other way to read the digits of a big integer in its arguments.
      const copy = other === 1 && "method" in parsed ? exactJson.withBigInts(parsed) : parsed
      queueMicrotask(() => open && ends[other].onmessage?.(copy))
    },
    close,
  })
  const ends = [endTo(1), endTo(0)] as const
  return ends
}

const connected = new WeakSet<ServerObject>()

/** Talks to a server object in this process: `{ type: "memory", options: { server } }`. */
export const memoryTransport: Plugin = defineTransport({
  name: "memory",
  options: Options,
  open: async (options) => {
    const server = typeof options.server === "function" ? await options.server() : options.server
    if (connected.has(server))
      throw new Error(
        "its server object is already connected. Give a function that makes one, or set replace to stop-first",
      )
    const [ours, theirs] = makeLink()
    await server.connect(theirs)
    connected.add(server)
    const { close } = ours
    ours.close = () => {
      connected.delete(server)
      return close()
    }
    return ours
  },
})
