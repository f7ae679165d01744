import { once } from "node:events"
import { chmodSync, existsSync } from "node:fs"
import { createServer } from "node:net"
import { expect, test } from "vitest"
import { listen } from "../http/loopback.ts"
import { cli, startCli } from "../support/processes.ts"
import { approve, protectedSpace, REDIRECT_URI, userOf } from "./authority.ts"

const HEADLESS = { BROWSER: "", DISPLAY: "", WAYLAND_DISPLAY: "" }

const startLogin = async ({ space, env }, args = ["--no-browser"], more = HEADLESS) => {
  const login = startCli(["login", "s", ...args], { cwd: space.dir, env: { ...env, ...more } })
  await expect.poll(() => login.output.stderr).toContain("Paste")
  return { ...login, url: /^ {2}(http\S+)$/m.exec(login.output.stderr)[1] }
}

test("login prints the address and takes the loopback callback, and a running store follows it and logout", async () => {
  const made = await protectedSpace()
  const running = await made.open()
  const { url, ended } = await startLogin(made)
  const callback = await approve(url)
  expect(callback).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/callback\?/)
  expect((await fetch(new URL("/callback?code=stray&state=other", callback))).status).toBe(404)
  expect(await (await fetch(callback)).text()).toContain("You are logged in")
  const { code, stdout, stderr } = await ended
  expect({ code, stdout }).toEqual({
    code: 0,
    stdout: expect.stringMatching(/^Logged in to s, which has [1-9]\d* tools/),
  })
  expect(stdout + stderr).not.toMatch(/access-|refresh-|code-/)
  await running.waitService("s")

  const logout = await cli(["logout", "s"], { cwd: made.space.dir, env: made.env })
  expect(logout).toMatchObject({ code: 0, stdout: "Logged out of s.\n" })
  await expect.poll(() => userOf(running).catch((error) => error.code)).toBe("LoginRequired")
})

test("login takes a pasted address, with the definition's redirect URI", async () => {
  const made = await protectedSpace({ definition: { oauth: { redirectUri: REDIRECT_URI } } })
  const { url, child, ended } = await startLogin(made, ["--no-browser", "--json"])
  expect(new URL(url).searchParams.get("redirect_uri")).toBe(REDIRECT_URI)
  child.stdin.write(`something else\n ${await approve(url)} \n`)
  const { code, stdout, stderr } = await ended
  expect(stderr).toContain("That is not the answer")
  expect({ code, ...JSON.parse(stdout) }).toMatchObject({ code: 0, name: "s", state: "healthy" })
})

test.each([
  [{}, (port) => `http://localhost:${port}/callback`],
  [{ redirectUri: REDIRECT_URI }, () => REDIRECT_URI],
])("login listens at oauth.callbackPort, with %j", async (oauth, redirectUri) => {
  const free = createServer()
  await once(free.listen(0, "127.0.0.1"), "listening")
  const { port } = free.address()
  const made = await protectedSpace({ definition: { oauth: { ...oauth, callbackPort: port } } })
  await once(free.close(), "close")
  const { url, ended } = await startLogin(made)
  expect(new URL(url).searchParams.get("redirect_uri")).toBe(redirectUri(port))
  const { search } = new URL(await approve(url))
  expect((await fetch(`http://127.0.0.1:${port}/callback${search}`)).status).toBe(200)
  expect(await ended).toMatchObject({ code: 0 })
})

test("the browser gets the server's address as one argument, and a refusal there fails the command", async () => {
  const page = await listen((_, response) => response.end())
  const made = await protectedSpace({ metadata: { authorization_endpoint: `${page.origin}/a;b/$(c)/'d'&e|f` } })
  const { space } = made
  const record = `require("node:fs").writeFileSync(${JSON.stringify(space.path("opened"))}, JSON.stringify(process.argv.slice(2)))`
  space.write("my browser.cjs", `#!${process.execPath}\n${record}\n`)
  chmodSync(space.path("my browser.cjs"), 0o755)

  const { url, ended } = await startLogin(made, [], { BROWSER: space.path("my browser.cjs") })
  expect(url).toContain("/a;b/$(c)/'d'&e")
  await expect.poll(() => existsSync(space.path("opened")) && space.json("opened")).toEqual([url])

  const asked = new URL(url).searchParams
  const refusal = new URLSearchParams({ error: "access_denied", state: asked.get("state"), iss: made.authority.origin })
  expect((await fetch(`${asked.get("redirect_uri")}?${refusal}`)).status).toBe(400)
  expect(await ended).toMatchObject({ code: 1, stderr: expect.stringContaining("failed: access_denied") })
})

test("login says what is wrong with a name or a port", async () => {
  const { space, env, authority } = await protectedSpace()
  const run = (...args) => cli(["login", "--no-browser", ...args], { cwd: space.dir, env })
  expect(await run("nothing")).toMatchObject({ code: 1, stderr: expect.stringContaining('"nothing"') })
  expect(await run("s", "--redirect-uri", `${authority.origin}/taken`)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/Cannot listen.*EADDRINUSE/),
  })
})
