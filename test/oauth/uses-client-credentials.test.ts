import { generateKeyPairSync } from "node:crypto"
import { expect, test } from "vitest"
import { failureOf } from "../support/space.ts"
import { protectedSpace, REDIRECT_URI, startAuthority, userOf } from "./authority.ts"

const SECRET = "a-long-client-secret"

const machineSpace = (oauth = {}, settings = {}) =>
  protectedSpace({
    clients: { robot: { secret: SECRET } },
    definition: { oauth: { grantType: "client_credentials", clientId: "robot", clientSecret: SECRET, ...oauth } },
    ...settings,
  })

test("connects with no login, and fetches one token for each expiry and all stores", async () => {
  const { authority, open } = await machineSpace({ scope: "jobs" })
  const contexts = await Promise.all([open(), open()])
  for (const round of [1, 2]) {
    const calls = contexts.flatMap((context) => Array.from({ length: 5 }, () => userOf(context)))
    expect(await Promise.all(calls)).toEqual(Array(10).fill("robot"))
    expect(authority.grants("client_credentials")).toHaveLength(round)
    authority.expireAccessTokens()
  }
  expect(new URLSearchParams(authority.at("/token")[0].body).get("scope")).toBe("jobs")
  expect(await contexts[0].beginLogin("s", { redirectUri: REDIRECT_URI })).toEqual({ url: undefined })
  expect(await userOf(contexts[0])).toBe("robot")
})

test("proves itself with a private key", async () => {
  const { publicKey, privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" })
  const oauth = {
    clientSecret: undefined,
    privateKey: privateKey.export({ type: "pkcs8", format: "pem" }),
    algorithm: "ES256",
  }
  const { open } = await machineSpace(oauth, { clients: { robot: { publicKey } } })
  expect(await userOf(await open())).toBe("robot")
})

test("widens its scope when a call needs that, unless the definition fixes the scope", async () => {
  const server = { scope: "read", scopes: { whoami: "write" } }
  const free = await machineSpace({}, { server })
  expect(await userOf(await free.open())).toBe("robot")
  expect(new URLSearchParams(free.authority.at("/token")[1].body).get("scope")).toBe("read write")

  const fixed = await machineSpace({ scope: "read" }, { server })
  const error = await failureOf(userOf(await fixed.open()))
  expect(error).toMatchObject({ code: "ServiceUnavailable", message: expect.stringMatching(/403.*write/) })
  expect(fixed.authority.at("/token")).toHaveLength(1)
})

test("a wrong secret is an error that an edit mends, and no call for a login", async () => {
  const context = await (await machineSpace({ clientSecret: "a-wrong-secret" })).open()
  expect(context.getService("s")).toMatchObject({ error: expect.stringContaining("invalid_client") })
  expect(context.getService("s").reason).toBeUndefined()
  await context.patchService("s", { oauth: { clientSecret: SECRET } })
  await context.waitService("s")
  expect(await userOf(context)).toBe("robot")
})

test("the secret does not follow the server to another issuer", async () => {
  const { open, resource } = await machineSpace()
  const context = await open()
  const next = (resource.authority = await startAuthority())
  expect((await failureOf(userOf(context))).message).toContain("this client belongs to")
  expect(next.requests).toEqual([])
})

test("works where no state can be kept", async () => {
  const { authority, open, space } = await machineSpace()
  space.write("a-file", "")
  const context = await open({ stateDir: space.path("a-file") })
  authority.expireAccessTokens()
  expect(await userOf(context)).toBe("robot")
  expect(authority.grants("client_credentials")).toHaveLength(2)
})
