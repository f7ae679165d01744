import { once } from "node:events"
import { createServer, request as httpRequest } from "node:http"
import { createServer as createTlsServer } from "node:https"
import { text } from "node:stream/consumers"
import { onTestFinished } from "vitest"

/**
 * A loopback HTTP server that is closed when the test ends. `handle` gets the request with its `body` and `path`.
 * With `tls` it speaks HTTPS.
 */
export const listen = async (handle, tls) => {
  const requests = []
  const server = (tls ? createTlsServer(tls) : createServer()).on("request", async (request, response) => {
    try {
      const { method, headers, url } = request
      const { pathname: path, searchParams: query } = new URL(url, "http://localhost")
      const seen = { method, headers, url, path, query, body: await text(request) }
      requests.push(seen)
      await handle(seen, response)
    } catch (error) {
      response.destroy(error)
    }
  })
  await once(server.listen(0, "127.0.0.1"), "listening")
  onTestFinished(() => (server.close(), server.closeAllConnections()))
  const { port } = server.address()
  return { origin: `${tls ? "https" : "http"}://127.0.0.1:${port}`, port, requests, server }
}

export const sendJson = (response, status, value) =>
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(value))

/** Passes a request on to another loopback server. */
export const forward = ({ method, headers, url, body }, response, port) => {
  const onward = httpRequest({ host: "127.0.0.1", port, path: url, method, headers }, (answer) => {
    response.writeHead(answer.statusCode, answer.headers).flushHeaders()
    answer.on("error", () => response.destroy()).pipe(response)
  })
  onward.on("error", () => response.destroy()).end(body)
  response.on("close", () => response.writableEnded || onward.destroy())
}
