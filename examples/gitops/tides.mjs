// The MCP server that the example's config runs.
import { McpServer } from "@modelcontextprotocol/server"
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio"

const answer = (text) => () => ({ content: [{ type: "text", text }] })

const server = new McpServer({ name: "tides", version: "1.0.0" })
server.registerTool("get_level", { description: "The water level." }, answer("2.4 m"))
server.registerTool("open_gate", { description: "Opens the harbour gate." }, answer("The gate is open."))
await server.connect(new StdioServerTransport())
