import { expect, test } from "vitest"
import { listen, sendJson } from "../http/loopback.ts"
import { failureOf, openStore } from "../support/space.ts"
import { loggedIn, logIn, protectedSpace, userOf } from "./authority.ts"

const SECRET = "a-long-client-secret"
const oauth = { grantType: "client_credentials", clientId: "robot", clientSecret: SECRET }
const RESOURCE = "/.well-known/oauth-protected-resource/mcp"
const ISSUER = "/.well-known/oauth-authorization-server"

const status = (code) => (response) => response.writeHead(code).end()
const page = (response) => response.writeHead(200).end("<h1>Sign in</h1>")

/** Starts a client with a secret against a server that gives `answers`, and otherwise 404. */
const attempt = async (answers, challenge = () => "Bearer") => {
  const { origin, requests } = await listen(({ path }, response) => {
    if (answers[path]) return answers[path](response)
    if (path === "/token") return sendJson(response, 400, { error: "invalid_grant" })
    return response.writeHead(path === "/mcp" ? 401 : 404, { "www-authenticate": challenge(origin) }).end()
  })
  const context = (await openStore({ config: { mcpServers: { s: { url: `${origin}/mcp`, oauth } } } })).forStore()
  return { error: context.getService("s").error, sentSecret: requests.some(({ path }) => path === "/token") }
}

test.each([
  ["the resource metadata is 503", { [RESOURCE]: status(503) }, /HTTP 503/],
  ["the resource metadata is 502", { [RESOURCE]: status(502) }, /HTTP 502/],
  ["the resource metadata is 429", { [RESOURCE]: status(429) }, /429/],
  ["the resource metadata is 403", { [RESOURCE]: status(403) }, /HTTP 403.*oauth\.tokenEndpoint/],
  ["the resource metadata is a page", { [RESOURCE]: page }, /other than OAuth metadata.*oauth\.metadataUrl/],
  [
    "the resource metadata is damaged",
    { [RESOURCE]: (response) => sendJson(response, 200, { authorization_servers: 7 }) },
    /not valid OAuth.*oauth\.resource/,
  ],
  ["the issuer's metadata is 429", { [ISSUER]: status(429) }, /429/],
  ["the issuer's metadata is 502", { [ISSUER]: status(502) }, /HTTP 502/],
  ["the server is 503, and so names no metadata", { "/mcp": status(503) }, /HTTP 503/],
  ["the server is 500, and so names no metadata", { "/mcp": status(500) }, /HTTP 500/],
])("no secret goes to the server's own /token when %s", async (_, answers, error) => {
  expect(await attempt(answers)).toEqual({ sentSecret: false, error: expect.stringMatching(error) })
})

test.each([503, 401])("nor when the metadata that it names answers %i", async (code) => {
  const outcome = await attempt({ "/about": status(code) }, (origin) => `Bearer resource_metadata="${origin}/about"`)
  expect(outcome).toEqual({ sentSecret: false, error: expect.stringContaining(`HTTP ${code}`) })
})

test("a server that has no metadata is its own authorization server", async () => {
  expect(await attempt({})).toEqual({ sentSecret: true, error: expect.stringContaining("invalid_grant") })
})

test("a login does not begin while the metadata is down, and has its resource afterwards", async () => {
  let down = true
  const before = ({ path }, response) => down && path === "/about" && response.writeHead(503).end()
  const { open, resource } = await protectedSpace({ server: { before } })
  const context = await open()
  expect((await failureOf(logIn(context))).message).toContain("/about answered HTTP 503")
  expect(resource.requests.filter(({ path }) => path === "/register")).toEqual([])
  down = false
  expect((await logIn(context)).get("resource")).toBe(resource.url)
})

test("metadata is read past a redirect, a 502 at another path, and nulls", async () => {
  const before = ({ path, url, headers }, response) => {
    if (url === ISSUER) return response.writeHead(502).end()
    const location = `http://${headers.host}${ISSUER}?moved`
    return path === "/.well-known/openid-configuration" && response.writeHead(301, { location }).end()
  }
  const { context } = await loggedIn({ before, metadata: { scopes_supported: null } })
  expect(await userOf(context)).toBe("ada")
})
