import { readFileSync, statSync, writeFileSync } from "node:fs"
import { dirname } from "node:path"
import { describe, expect, test, vi } from "vitest"
import { listen } from "../http/loopback.ts"
import { failureOf, httpServer, names, openStore, stdioServer } from "../support/space.ts"
import {
  approve,
  credentialFiles,
  loggedIn,
  logIn,
  protectedSpace,
  REDIRECT_URI,
  startAuthority,
  userOf,
} from "./authority.ts"

const begin = (context) => context.beginLogin("s", { redirectUri: REDIRECT_URI })
const storeOf = (s, options) => openStore({ config: { mcpServers: { s } }, ...options })
const onlyGet = ({ method, path }, response) => method === "POST" && path === "/mcp" && response.writeHead(405).end()
const addSlash = ({ path }, response) => path === "/mcp" && response.writeHead(307, { location: "/mcp/" }).end()

test.each([
  ["legacy", { era: "legacy" }],
  ["modern", { era: "modern" }],
  ["SSE", { sse: true }, { type: "sse" }],
  ["SSE from a bare url", { sse: true, before: onlyGet }],
  ["behind a redirect", { before: addSlash }],
])("%s: says that it needs a login, connects after one, and forgets it on logout", async (_, server, definition) => {
  const { open, stateDir } = await protectedSpace({ server, definition })
  const context = await open()
  await expect.poll(() => context.getService("s")).toMatchObject({ state: "disconnected", reason: "needs-login" })

  await logIn(context)
  expect(context.getService("s").state).toBe("healthy")
  expect(await userOf(context)).toBe("ada")
  const [file] = credentialFiles(stateDir)
  expect([statSync(file).mode & 0o777, statSync(dirname(file)).mode & 0o777]).toEqual([0o600, 0o700])
  expect(JSON.parse(readFileSync(file, "utf8")).version).toBe(1)
  expect(await userOf(await open())).toBe("ada")

  await context.logout("s")
  expect(credentialFiles(stateDir)).toEqual([])
  expect(context.getService("s").reason).toBe("needs-login")
  expect(context.listTools()).toEqual([])
})

test("a service that needs a login is not retried, and connects when another store logs in", async () => {
  const { open, resource } = await protectedSpace()
  const waiting = await open({ monitoring: { reconnectionSeconds: 0.01, healthCheckSeconds: 0.01 } })
  for (let count = 0; count < 5; count++) {
    expect(await failureOf(waiting.callTool("s_whoami"))).toMatchObject({
      code: "LoginRequired",
      message: expect.stringContaining("mcpstore login"),
    })
  }
  const other = await open()
  const { url } = await begin(other)
  // One attempt by each store, and the question that begins a login.
  expect(resource.refused).toBe(3)
  await other.finishLogin("s", await approve(url))
  await waiting.waitService("s")
  expect(await userOf(waiting)).toBe("ada")
})

test("a running store follows another's login as someone else, and its logout", async () => {
  const { context, open, authority, resource } = await loggedIn()
  const other = await open()
  authority.user = "grace"
  await logIn(other)
  await expect.poll(() => userOf(context)).toBe("grace")

  const usersBySession = new Map()
  for (const { headers } of resource.behind.received.filter((each) => each.headers["mcp-session-id"])) {
    const { user } = authority.termsOf(headers.authorization.slice("Bearer ".length))
    expect(usersBySession.get(headers["mcp-session-id"]) ?? user).toBe(user)
    usersBySession.set(headers["mcp-session-id"], user)
  }

  await other.logout("s")
  await expect.poll(() => userOf(context).catch(({ code }) => code)).toBe("LoginRequired")
})

describe("the client", () => {
  test("is the definition's, whose secret is not stored", async () => {
    const { authority, context, stateDir } = await loggedIn({
      clients: { mine: { secret: "a-long-client-secret", redirectUris: [REDIRECT_URI] } },
      definition: { oauth: { clientId: "mine", clientSecret: "a-long-client-secret", scopes: ["a", "b"] } },
    })
    expect(authority.at("/authorize")[0].query.get("scope")).toBe("a b")
    authority.expireAccessTokens()
    expect(await userOf(context)).toBe("ada")
    expect(authority.at("/register")).toEqual([])
    expect(readFileSync(credentialFiles(stateDir)[0], "utf8")).not.toContain("a-long-client-secret")
  })

  test("is a metadata document where the authorization server takes one", async () => {
    const clientMetadataUrl = "https://app.example/client.json"
    const { authority, context } = await loggedIn({
      clients: { [clientMetadataUrl]: { redirectUris: [REDIRECT_URI] } },
      metadata: { client_id_metadata_document_supported: true },
      definition: { oauth: { clientMetadataUrl } },
    })
    expect(await userOf(context)).toBe("ada")
    expect(authority.at("/register")).toEqual([])
  })

  test("is registered with a secret where it must have one", async () => {
    const metadata = { token_endpoint_auth_methods_supported: ["client_secret_post"] }
    const { authority, open } = await loggedIn({ metadata })
    authority.expireAccessTokens()
    expect(await userOf(await open())).toBe("ada")
    expect(authority.grants("refresh_token")[0].body).toContain("client_secret=secret-")
  })

  test("is registered anew when the server moves to another issuer", async () => {
    const { resource, context, authority } = await loggedIn()
    const next = (resource.authority = await startAuthority({ user: "grace" }))
    expect(await failureOf(userOf(context))).toMatchObject({ code: "LoginRequired" })
    await logIn(context)
    expect(await userOf(context)).toBe("grace")
    const oldClient = authority.at("/authorize")[0].query.get("client_id")
    for (const secret of [oldClient, "access-", "refresh-"]) expect(JSON.stringify(next.requests)).not.toContain(secret)
  })
})

test("a call that needs a wider scope asks for a login, while other calls go on", async () => {
  const { context, open } = await loggedIn({ server: { scope: "read", scopes: { set: "write" } } })
  expect(await failureOf(context.callTool("s_set", { value: "x" }))).toMatchObject({
    code: "LoginRequired",
    message: expect.stringContaining('"write"'),
  })
  expect(await context.checkServices()).toMatchObject([{ state: "healthy" }])
  expect(await userOf(context)).toBe("ada")

  expect((await logIn(await open())).get("scope")).toBe("read write")
  expect((await context.callTool("s_set", { value: "x" })).isError).toBeUndefined()
})

describe("a callback", () => {
  const changed = (callback, name, value) => {
    const url = new URL(callback)
    if (value === undefined) url.searchParams.delete(name)
    else url.searchParams.set(name, value)
    return url
  }

  test("with a wrong state or issuer, or a refusal, fails without spoiling the login", async () => {
    const { open, authority } = await protectedSpace()
    const context = await open()
    const callback = await approve((await begin(context)).url)
    await begin(context)
    for (const [wrong, message] of [
      [changed(callback, "state", "other"), /not for a login in progress/],
      [changed(callback, "state"), /not for a login in progress/],
      [changed(callback, "iss", "https://other.example"), /issuer/i],
      [changed(callback, "iss"), /issuer/i],
      [changed(changed(callback, "code"), "error", "access_denied"), /access_denied/],
    ])
      expect(await failureOf(context.finishLogin("s", wrong))).toMatchObject({
        code: "LoginRequired",
        message: expect.stringMatching(message),
      })
    expect(authority.at("/token")).toEqual([])

    // Another process may get it, as the path and query alone.
    await (await open()).finishLogin("s", callback.replace("https://app.example", ""))
    expect((await failureOf(context.finishLogin("s", callback))).message).toMatch(/not for a login in progress/)
    expect(authority.at("/token")).toHaveLength(1)
  })

  test("is too late after 15 minutes", async () => {
    const context = await (await protectedSpace()).open()
    const callback = await approve((await begin(context)).url)
    vi.setSystemTime(Date.now() + 15 * 60_000 + 1)
    const error = await failureOf(context.finishLogin("s", callback)).finally(() => vi.useRealTimers())
    expect(error.message).toMatch(/within 15 minutes/)
  })
})

describe("a login that cannot begin says why", () => {
  test.each([
    [{ metadata: { registration_endpoint: undefined } }, /does not register clients.*oauth\.clientId/],
    [{ metadata: { authorization_endpoint: "file:///login" } }, /login page does not have an https/],
    [{ metadata: { authorization_endpoint: "http://login.example/" } }, /login page does not have an https/],
    [{ metadata: { code_challenge_methods_supported: ["plain"] } }, /S256/],
    [{ metadata: { token_endpoint: 7 } }, /not valid OAuth/],
    [{ metadata: { padding: "x".repeat(2 ** 20) } }, /limit of 1 MB/],
    [{ definition: { oauth: { issuer: "https://login.example" } } }, /belongs to https:\/\/login\.example/],
    [{ definition: { oauth: false } }, /oauth: false/],
    [{ definition: { headers: { Authorization: "Bearer x" } } }, /credentials of its own/],
  ])("case %#", async (settings, message) => {
    const error = await failureOf(begin(await (await protectedSpace(settings)).open()))
    expect(error.code).toBe("LoginRequired")
    expect(error.message).toMatch(message)
  })

  test("for a server with no OAuth, and for a local one", async () => {
    const { origin } = await listen((_, response) => response.writeHead(401).end())
    expect((await failureOf(begin((await storeOf({ url: origin })).forStore()))).message).toMatch(/no OAuth metadata/)
    expect(await failureOf(begin((await storeOf(stdioServer())).forStore()))).toMatchObject({ code: "NotPermitted" })
  })
})

test.each([401, 403])("HTTP %i does not make it try an older era", async (status) => {
  const { origin, requests } = await listen((_, response) => response.writeHead(status).end())
  const store = await storeOf({ url: origin, headers: { Authorization: "Bearer wrong" } })
  expect(store.forStore().getService("s").error).toContain(`HTTP ${status}`)
  expect(new Set(requests.map(({ body }) => JSON.parse(body).method))).toEqual(new Set(["server/discover"]))
})

test("an agent cannot log in to, or out of, a service that it does not own", async () => {
  const store = await storeOf({ url: (await httpServer()).url })
  await store.grant("a", "s")
  expect(await failureOf(begin(store.forAgent("a")))).toMatchObject({ code: "NotPermitted" })
  expect(await failureOf(store.forAgent("a").logout("s"))).toMatchObject({ code: "NotPermitted" })
})

test("a damaged record is replaced by the next login, and a newer one is left alone", async () => {
  const { open, stateDir } = await loggedIn()
  const [file] = credentialFiles(stateDir)
  writeFileSync(file, "{ damaged")
  const context = await open()
  await logIn(context)
  expect(names(context.listTools())).toContain("s_whoami")

  writeFileSync(file, '{"version":2}')
  expect((await failureOf(begin(context))).message).toMatch(/a newer mcpstore/)
  expect(readFileSync(file, "utf8")).toBe('{"version":2}')
})

test.each([
  [{ grantType: "client_credentials", clientId: "a" }, /needs a clientId, with/],
  [{ clientSecret: "a" }, /needs a clientId/],
  [{ clientId: "a", clientSecret: "b", privateKey: "c" }, /not both/],
  [{ clientMetadataUrl: "http://app.example/client.json" }, /clientMetadataUrl.*https/],
  [{ grantType: "password" }, /grantType.*client_credentials/],
])("the settings %j are refused at load", async (oauth, message) => {
  const { url } = await httpServer()
  const store = await openStore({ config: {} })
  expect((await failureOf(store.forStore().addService({ name: "s", url, oauth }))).message).toMatch(message)
})
