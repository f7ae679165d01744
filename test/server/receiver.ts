import { once } from "node:events"
import { createServer } from "node:http"
import { json } from "node:stream/consumers"
import { onTestFinished } from "vitest"

/** A loopback server that keeps the JSON that it is sent. `statusFor` takes the number of the request. */
export const receiver = async (statusFor = () => 200) => {
  const posts = []
  const server = createServer(async (request, response) => {
    const body = await json(request).catch(() => undefined)
    const status = statusFor(posts.length)
    posts.push({ body, headers: request.headers, status })
    response.writeHead(status).end()
  })
  await once(server.listen(0, "127.0.0.1"), "listening")
  onTestFinished(() => server.close().closeAllConnections())
  const { port } = server.address()
  return { posts, port, url: `http://127.0.0.1:${port}/hook` }
}
