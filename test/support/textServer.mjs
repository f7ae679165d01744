// A server that handles its messages as text, so that it rounds no number and can write what is not JSON.
// Run as a program, it speaks stdio. Its one argument is its era.
import { once } from "node:events"
import { writeFileSync } from "node:fs"
import { createServer } from "node:http"
import { createInterface } from "node:readline"
import { text } from "node:stream/consumers"
import { fileURLToPath } from "node:url"

const file = fileURLToPath(import.meta.url)

const write = async (stream, data) => {
  if (!stream.write(data)) await once(stream, "drain")
}

const said = (words) => `"content":[{"type":"text","text":${JSON.stringify(words)}}]`

/** Each gives the members of its result. `sent` is the text of its argument `value`, which must be its last. */
const tools = {
  mirror: ({ sent }) => `${said(sent)},"structuredContent":{"value":${sent}}`,
  whole: (call) => tools.mirror(call),
  bare: ({ sent }) => `"content":[],"structuredContent":${sent}`,
  slow: async ({ sent, token, send }) => {
    await send(`{"jsonrpc":"2.0","method":"notifications/message","params":{"level":"error","data":{"value":${sent}}}}`)
    if (token)
      await send(`{"jsonrpc":"2.0","method":"notifications/progress","params":{"progressToken":${token},"progress":1}}`)
    return tools.mirror({ sent })
  },
  refuse: ({ sent }) => Promise.reject(`{"code":-32602,"message":"No.","data":{"value":${sent}}}`),
  flood: async ({ args: { pipe, line, bytes } }) => {
    const block = `${line}\n`.repeat(65_536 / (line.length + 1))
    for (let left = bytes; left > 0; left -= block.length) await write(process[pipe], block)
    return said("flooded")
  },
  chatter: async ({ args: { count, logs, done }, token, send }) => {
    const message = "x".repeat(8192)
    for (let progress = 1; progress <= count; progress++) {
      const [kind, params] = logs
        ? ["message", { level: "error", data: message }]
        : ["progress", { progressToken: token, progress, message }]
      await send(JSON.stringify({ jsonrpc: "2.0", method: `notifications/${kind}`, params }))
    }
    writeFileSync(done, "")
    return said("chattered")
  },
}

const definitionOf = (name) => {
  const value = { type: name === "whole" ? "integer" : ["integer", "array", "object"] }
  return { name, inputSchema: { type: "object", properties: { value } } }
}

const membersOf = (era, line, { method, params }, send) => {
  const greeting = '"capabilities":{"tools":{},"logging":{}},"serverInfo":{"name":"text","version":"1"}'
  if (era === "legacy" && method === "initialize") return `"protocolVersion":"2025-11-25",${greeting}`
  if (era === "modern" && method === "server/discover") return `"supportedVersions":["2026-07-28"],${greeting}`
  if (method === "initialize") throw '{"code":-32022,"message":"No.","data":{"supported":["2026-07-28"]}}'
  if (method === "server/discover") throw '{"code":-32601,"message":"No."}'
  if (method === "tools/list") return `"tools":${JSON.stringify(Object.keys(tools).map(definitionOf))}`
  if (method !== "tools/call") return '"_meta":{}'
  const sent = /"value":(.*?)\}(?:,"_meta".*|\}(?:,"jsonrpc".*|,"id".*|\}))$/.exec(line)?.[1]
  return tools[params.name]({ args: params.arguments, sent, token: params._meta?.progressToken, send })
}

const answer = async (era, line, send) => {
  const message = JSON.parse(line)
  if (message.id === undefined) return undefined
  const start = `{"jsonrpc":"2.0","id":${JSON.stringify(message.id)}`
  const modern = era === "modern" ? '"resultType":"complete","ttlMs":0,"cacheScope":"private",' : ""
  try {
    return `${start},"result":{${modern}${await membersOf(era, line, message, send)}}}`
  } catch (error) {
    return `${start},"error":${error}}`
  }
}

export const textServer = (era = "legacy") => ({ command: process.execPath, args: [file, era] })

/** The same over HTTP: plain JSON, unless something comes before the answer. Gives its definition. */
export const textServerOverHttp = async (era, onEnd) => {
  const server = createServer(async (request, response) => {
    if (request.method !== "POST") return response.writeHead(405).end()
    const send = (line) => {
      if (!response.headersSent) response.writeHead(200, { "content-type": "text/event-stream" })
      return write(response, `id: 7311223344556677881\ndata: ${line}\n\n`)
    }
    const line = await answer(era, await text(request), send)
    if (line === undefined) return response.writeHead(202).end()
    if (!response.headersSent) return response.writeHead(200, { "content-type": "application/json" }).end(line)
    await send(line)
    return response.end()
  })
  await once(server.listen(0, "127.0.0.1"), "listening")
  onEnd(() => server.close().closeAllConnections())
  return { url: `http://127.0.0.1:${server.address().port}/mcp` }
}

if (process.argv[1] === file) {
  const send = (line) => write(process.stdout, `${line}\n`)
  createInterface(process.stdin).on("line", async (line) => {
    const reply = await answer(process.argv[2], line, send)
    if (reply !== undefined) await send(reply)
  })
}
