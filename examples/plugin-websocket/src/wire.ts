import { once } from "node:events"
import type { Wire } from "mcpstore/plugin"
import { type ClientOptions, WebSocket } from "ws"

/** How long a server has to answer our close frame. */
const CLOSE_MS = 1000

/** The socket had closed before the message was written, so the server never saw it. */
class NotSent extends Error {}

/** One JSON-RPC message in each text frame, under the subprotocol `mcp`. */
export const makeWire = (url: string, options: ClientOptions): Wire => {
  let socket: WebSocket | undefined
  let reason: string | undefined

  const receive = (data: Buffer): void => {
    try {
      wire.onmessage?.(JSON.parse(data.toString()))
    } catch (cause) {
      wire.onerror?.(new Error("The server sent a frame that is not JSON-RPC.", { cause }))
    }
  }

  const wire: Wire = {
    start: async () => {
      socket = new WebSocket(url, "mcp", options)
      socket.on("message", receive)
      socket.on("error", (error) => (reason ??= error.message))
      socket.on("close", (code) => {
        reason ??= `the WebSocket closed with code ${code}`
        wire.onclose?.()
      })
      await once(socket, "open")
    },

    send: (message) =>
      new Promise((resolve, reject) => {
        if (socket?.readyState !== WebSocket.OPEN) throw new NotSent("the WebSocket is closed")
        socket.send(JSON.stringify(message), (error) => (error ? reject(error) : resolve()))
      }),

    close: async () => {
      const closing = socket
      if (!closing || closing.readyState === WebSocket.CLOSED) return
      const timer = setTimeout(() => closing.terminate(), CLOSE_MS)
      await new Promise((resolve) => closing.once("close", resolve).close(1000))
      clearTimeout(timer)
    },

    explain: (error) => (error instanceof NotSent ? { kind: "notSent", message: error.message } : undefined),
    ending: () => ({ reason: reason ?? "the WebSocket closed" }),
  }
  return wire
}
