import { rmSync, readdirSync } from "node:fs"
import { join } from "node:path"
import { createTenants } from "mcpstore"
import { expect, onTestFinished, test } from "vitest"
import { credentialFiles, logIn, protectedSpace, userOf } from "../oauth/authority.ts"
import { failureOf } from "../support/space.ts"

const alicesLogin = async () => {
  const made = await protectedSpace({ definition: { owner: "alice" }, user: "alice" })
  const open = () => made.space.open({ stateDir: made.stateDir, watch: false })
  const store = await open()
  await store.grant("alice", "s")
  await logIn(store.forAgent("alice"))
  expect(await userOf(store.forAgent("alice"))).toBe("alice")
  return { ...made, store, open }
}

const lacksLogin = async (context) =>
  expect(await failureOf(context.callTool("s_whoami"))).toMatchObject({ code: "LoginRequired" })

test.each([
  ["another agent", "bob"],
  ["nobody", undefined],
])("a service that passes to %s keeps neither the connection nor the token", async (_, owner) => {
  const { space, store, resource, stateDir } = await alicesLogin()
  space.save("mcp.json", { mcpServers: { s: { url: resource.url, owner } } })
  await store.reload()
  await store.grant("bob", "s")

  await lacksLogin(store.forAgent("bob"))
  await expect.poll(() => credentialFiles(stateDir)).toEqual([])
})

test("an owner that changes while no store runs gets no token, and nor does the first on its return", async () => {
  const { space, store, open, resource } = await alicesLogin()
  await store.close()
  for (const owner of ["bob", "alice"]) {
    space.save("mcp.json", { mcpServers: { s: { url: resource.url, owner } } })
    const next = await open()
    await next.grant(owner, "s")
    await lacksLogin(next.forAgent(owner))
    await next.close()
  }
})

test("an agent that is deleted and made again has to log in again", async () => {
  const { store, resource } = await alicesLogin()
  await store.deleteAgent("alice")
  await store.forStore().addService({ name: "s", url: resource.url, owner: "alice" })
  await store.grant("alice", "s")
  await lacksLogin(store.forAgent("alice"))
})

test("an edit that keeps the owner keeps the login, across a restart too", async () => {
  const { store, open } = await alicesLogin()
  await store.forStore().patchService("s", { headers: { "X-Team": "a" } })
  await store.close()
  expect(await userOf((await open()).forAgent("alice"))).toBe("alice")
})

test("removing a tenant removes its tokens after the cache was cleared", async () => {
  const { resource, stateDir } = await protectedSpace()
  const open = () => {
    const tenants = createTenants({ stateDir, allow: { privateNetwork: true } })
    onTestFinished(() => tenants.close())
    return tenants
  }
  const first = open()
  await first.sync("ann", { mcpServers: { s: { url: resource.url } } })
  await logIn(first.get("ann"))
  await first.close()
  expect(credentialFiles(stateDir)).toHaveLength(1)

  const caches = readdirSync(stateDir, { recursive: true }).filter((path) => /(tools|tenant)-\w+\.json$/.test(path))
  expect(caches.length).toBeGreaterThan(0)
  for (const path of caches) rmSync(join(stateDir, path))
  await open().remove("ann")
  expect(credentialFiles(stateDir)).toEqual([])
})
