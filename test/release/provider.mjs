// An OAuth provider and its MCP server in one. A stored login holds their address, so the port never changes.
import { once } from "node:events"
import { createServer, request as httpRequest } from "node:http"
import { text } from "node:stream/consumers"
import { setTimeout } from "node:timers/promises"
import { startHttpServer } from "../../dist/test-server/index.js"

const PORT = 18467
const origin = `http://127.0.0.1:${PORT}`
export const url = `${origin}/mcp`
export const ENCRYPTION_KEY = "the key under which the fixture's login is sealed"

/** Another run of the tests on this machine may hold the port for a moment. */
const takePort = async (server) => {
  for (let tries = 0; ; tries++) {
    try {
      return await once(server.listen(PORT, "127.0.0.1"), "listening")
    } catch (error) {
      if (error.code !== "EADDRINUSE" || tries === 600) throw error
      await setTimeout(100)
    }
  }
}

/** `user` is who logs in next. Access tokens are good for one `generation`, and refresh tokens for ever. */
export const startProvider = async () => {
  const provider = { user: "nobody", generation: 1 }
  const userIn = ({ authorization = "" }) => authorization.split(`access-${provider.generation}-`)[1]
  const behind = await startHttpServer({ tools: ["whoami"], authorize: (headers) => ({ label: userIn(headers) }) })
  const tokensFor = (user) => ({
    token_type: "Bearer",
    access_token: `access-${provider.generation}-${user}`,
    refresh_token: `refresh-${user}`,
  })
  const answers = {
    "/.well-known/oauth-protected-resource/mcp": () => ({ resource: url, authorization_servers: [origin] }),
    "/.well-known/oauth-authorization-server": () => ({
      issuer: origin,
      authorization_endpoint: `${origin}/authorize`,
      token_endpoint: `${origin}/token`,
      registration_endpoint: `${origin}/register`,
      response_types_supported: ["code"],
      code_challenge_methods_supported: ["S256"],
    }),
    "/register": (body) => ({ ...JSON.parse(body), client_id: "fixture-client" }),
    "/token": (body) =>
      tokensFor(new URLSearchParams(body).get("refresh_token")?.replace("refresh-", "") ?? provider.user),
  }

  const server = createServer(async (request, response) => {
    const { method, headers, url: path } = request
    const body = await text(request)
    response.setHeader("connection", "close")
    if (Object.hasOwn(answers, path))
      return response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(answers[path](body)))
    if (userIn(headers) === undefined) return response.writeHead(401, { "www-authenticate": "Bearer" }).end()
    const onward = httpRequest({ host: "127.0.0.1", port: behind.port, path, method, headers }, (answer) => {
      response.writeHead(answer.statusCode, answer.headers).flushHeaders()
      answer.on("error", () => response.destroy()).pipe(response)
    })
    return onward.on("error", () => response.destroy()).end(body)
  })
  await takePort(server)

  provider.logIn = async (context, service, user) => {
    provider.user = user
    const redirectUri = "https://app.example/callback"
    const begun = await context.beginLogin(service, { redirectUri })
    await context.finishLogin(service, `${redirectUri}?code=any&state=${new URL(begun.url).searchParams.get("state")}`)
  }
  provider.close = async () => {
    server.close().closeAllConnections()
    await behind.close()
  }
  return provider
}
