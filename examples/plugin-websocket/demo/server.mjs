// An MCP server on a WebSocket, to try the plugin against: node demo/server.mjs [port]
import { McpServer } from "@modelcontextprotocol/server"
import { WebSocketServer } from "ws"
import { z } from "zod"

const listener = new WebSocketServer({ host: "127.0.0.1", port: Number(process.argv[2] ?? 18300) })
listener.on("listening", () => console.log(`listening on ws://127.0.0.1:${listener.address().port}`))

listener.on("connection", async (socket) => {
  const server = new McpServer({ name: "demo", version: "1.0.0" })
  server.registerTool(
    "shout",
    { description: "Gives its text back in capitals.", inputSchema: z.object({ text: z.string() }) },
    ({ text }) => ({ content: [{ type: "text", text: text.toUpperCase() }] }),
  )

  const transport = {
    start: async () => {},
    send: async (message) => socket.send(JSON.stringify(message)),
    close: async () => socket.close(),
  }
  socket.on("message", (data) => {
    try {
      transport.onmessage(JSON.parse(data))
    } catch {
      socket.close(1007, "not JSON-RPC")
    }
  })
  socket.on("error", (error) => console.error(error.message))
  socket.on("close", () => transport.onclose())
  await server.connect(transport)
})
