import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, symlinkSync } from "node:fs"
import { dirname, join } from "node:path"
import { describe, expect, test, vi } from "vitest"
import { sendJson } from "../http/loopback.ts"
import { startProgram } from "../support/processes.ts"
import { failureOf } from "../support/space.ts"
import { credentialFiles, formOf, loggedIn, logIn, protectedSpace, setOAuth, userOf } from "./authority.ts"

const refresh = async ({ authority, context }) => {
  authority.expireAccessTokens()
  expect(await userOf(context)).toBe("ada")
}

describe("a rotated refresh token that cannot be saved", () => {
  /** Each save begins by reading the index of logins, and a folder in its place makes that fail. */
  const breakSaves = ({ stateDir }) => {
    const folder = dirname(credentialFiles(stateDir)[0])
    const index = join(
      folder,
      readdirSync(folder).find((name) => /^holders-\w+\.json$/.test(name)),
    )
    renameSync(index, `${index}.aside`)
    mkdirSync(index)
    return () => {
      rmSync(index, { recursive: true })
      renameSync(`${index}.aside`, index)
    }
  }
  const isSaved = ({ stateDir, authority }) =>
    readFileSync(credentialFiles(stateDir)[0], "utf8").includes(authority.issued.at(-1).refresh_token)

  /** A link to itself in the folder's place fails every read, write and lock. */
  const breakFolder = ({ stateDir }) => {
    const folder = dirname(credentialFiles(stateDir)[0])
    renameSync(folder, `${folder}.aside`)
    symlinkSync(folder, folder)
    return () => {
      rmSync(folder)
      renameSync(`${folder}.aside`, folder)
    }
  }

  test("is used and refreshed while the folder is out of reach, and saved afterwards", async () => {
    const made = await loggedIn({ server: { era: "modern" } })
    let mend
    made.authority.before = () => {
      mend ??= breakFolder(made)
    }
    await refresh(made)
    await refresh(made)
    mend()
    await expect.poll(() => isSaved(made)).toBe(true)
  })

  test("serves each new connection, and is saved when that works again", async () => {
    const made = await loggedIn()
    const mend = breakSaves(made)
    await refresh(made)
    await refresh({ ...made, context: await made.open() })
    await refresh(made)
    expect(isSaved(made)).toBe(false)
    mend()
    await expect.poll(() => isSaved(made)).toBe(true)
    expect(made.authority.grants("refresh_token")).toHaveLength(3)
  })

  /** Another process on the same login. */
  const startOther = ({ space, env }, rest) =>
    startProgram(
      `import { setupStore } from "mcpstore"
      const store = await setupStore({ config: ${JSON.stringify(space.config)} })
      const context = store.forStore()
      ${rest}
      await store.close()`,
      { env },
    )

  test("is saved by a process that is ending", async () => {
    const made = await loggedIn({ server: { era: "modern" } })
    const mend = breakSaves(made)
    made.authority.expireAccessTokens()
    const { child, ended } = startOther(made, `await context.callTool("s_whoami"); console.log("closing")`)
    child.stdout.once("data", mend)
    expect(await ended).toMatchObject({ code: 0, stderr: "" })
    expect(isSaved(made)).toBe(true)
  })

  test("wakes another process that has tried the spent token meanwhile", async () => {
    const made = await loggedIn({ server: { era: "modern" } })
    const mend = breakSaves(made)
    await refresh(made)
    const { child, ended } = startOther(
      made,
      `const until = async (done) => {
        while (!done(context.getService("s"))) await new Promise((resolve) => setTimeout(resolve, 20))
      }
      await until(({ reason }) => reason === "needs-login")
      console.log("refused")
      await until(({ state }) => state === "healthy")`,
    )
    child.stdout.once("data", mend)
    expect(await ended).toMatchObject({ code: 0, stdout: "refused\n" })
  })

  test("does not undo a logout", async () => {
    const made = await loggedIn()
    const mend = breakSaves(made)
    await refresh(made)
    // As another process's logout does.
    rmSync(credentialFiles(made.stateDir)[0])
    mend()
    await expect.poll(() => userOf(made.context).catch(({ code }) => code)).toBe("LoginRequired")
    expect(credentialFiles(made.stateDir)).toEqual([])
  })
})

describe("a refresh", () => {
  test("repeats the scope", async () => {
    const made = await loggedIn({ server: { scope: "read write" } })
    await refresh(made)
    await refresh(made)
    expect(made.authority.grants("refresh_token").map((each) => formOf(each).scope)).toEqual([
      "read write",
      "read write",
    ])
  })

  test("is made without the scope for a provider that refuses it", async () => {
    const before = (request, response) =>
      request.path === "/token" && formOf(request).scope && sendJson(response, 400, { error: "invalid_request" })
    await refresh(await loggedIn({ before, server: { scope: "read" } }))
  })

  test("is not tried again before its Retry-After is over", async () => {
    const { authority, context } = await loggedIn({ server: { era: "modern" } })
    authority.outage = (response) => response.writeHead(429, { "retry-after": "600" }).end()
    authority.expireAccessTokens()
    await failureOf(userOf(context))
    const now = performance.now.bind(performance)
    const clock = vi.spyOn(performance, "now").mockImplementation(() => now() + 2000)
    const error = await failureOf(userOf(context)).finally(() => clock.mockRestore())
    expect(error).toMatchObject({ code: "ServiceUnavailable", message: expect.stringContaining("HTTP 429") })
    expect(authority.grants("refresh_token")).toHaveLength(1)
  })

  test.each([
    ["an empty 401", 401, ""],
    ["a 401 in the provider's own terms", 401, '{"error":{"code":7}}'],
    ["invalid_grant with a null description", 400, '{"error":"invalid_grant","error_description":null}'],
  ])("that is refused with %s asks for a login", async (_, status, body) => {
    const { authority, context } = await loggedIn({ server: { era: "modern" } })
    authority.outage = (response) => response.writeHead(status).end(body)
    authority.expireAccessTokens()
    expect(await failureOf(userOf(context))).toMatchObject({ code: "LoginRequired" })
    await expect.poll(() => context.getService("s").reason).toBe("needs-login")
  })
})

describe("a scope that a call has added", () => {
  const server = { scope: "read", scopes: { set: "write" } }

  test("is asked for by every later login, beside the definition's scope of the day", async () => {
    const { context } = await loggedIn({ server, definition: { oauth: { scope: "read admin" } } })
    await failureOf(context.callTool("s_set", { value: "x" }))
    for (const _ of [1, 2]) expect((await logIn(context)).get("scope")).toBe("read admin write")
    await setOAuth(context, { scope: "read" })
    expect((await logIn(context)).get("scope")).toBe("read write")
  })

  test("is kept by client credentials when they are renewed", async () => {
    const secret = "a-long-client-secret"
    const oauth = { grantType: "client_credentials", clientId: "robot", clientSecret: secret }
    const { authority, open } = await protectedSpace({ server, clients: { robot: { secret } }, definition: { oauth } })
    const context = await open()
    await context.callTool("s_set", { value: "x" })
    authority.expireAccessTokens()
    await context.callTool("s_set", { value: "y" })
    expect(authority.at("/token").map((each) => formOf(each).scope)).toEqual(["read", "read write", "read write"])
  })
})
