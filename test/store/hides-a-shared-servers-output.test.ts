import { createTenants } from "mcpstore"
import { expect, onTestFinished, test } from "vitest"
import { failureOf, makeSpace, stdioServer } from "../support/space.ts"

const PRIVATE = "alice's payslip"
const once = { monitoring: { enableReconnection: false } }
const crasher = {
  ...stdioServer({ stderr: "$WHO's payslip", tools: ["crash", "hang", "echo"] }),
  env: { WHO: "alice" },
}

/** All that a context can learn of a service that has crashed. */
const toldTo = async (context) => {
  const { message } = await failureOf(context.callTool("s_echo"))
  const waited = await failureOf(context.waitService("s", { timeoutMs: 1 }))
  const reads = [context.listServices(), context.showConfig(), await context.listCalls(), await context.listAlerts()]
  return JSON.stringify([message, waited.message, ...reads])
}

const crashed = async (definition) => {
  const space = makeSpace({
    "mcp.json": {
      mcpServers: { s: { ...crasher, ...definition } },
      mcpstore: { alerts: { rules: { serviceDown: { forSeconds: 0 } } } },
    },
    "client_services.json": { all: ["s"] },
    "agent_clients.json": { alice: ["all"], bob: ["all"] },
  })
  const store = await space.open(once)
  await expect.poll(() => store.forStore().getService("s").stderr ?? definition?.isolation).toBeDefined()
  return store
}

test("another agent gets the cause of a crash, and only the admin what the server printed", async () => {
  const store = await crashed()
  const bystander = failureOf(store.forAgent("bob").callTool("s_hang"))
  await failureOf(store.forAgent("alice").callTool("s_crash"))
  await expect.poll(() => store.forStore().listAlerts()).toHaveLength(1)
  await expect.poll(() => store.forStore().getService("s").reason).toBe("gave-up")

  const told = (await bystander).message + (await toldTo(store.forAgent("bob")))
  expect(told).toContain("the process exited")
  expect(told).not.toContain(PRIVATE)
  expect(store.forStore().getService("s").error).toContain(PRIVATE)
})

test.each([[{ owner: "alice" }], [{ isolation: "agent" }]])("with %j, the output is alice's to read", async (own) => {
  const store = await crashed(own)
  const alice = store.forAgent("alice")
  await alice.callTool("s_echo")
  await expect.poll(() => alice.getService("s").stderr).toContain(PRIVATE)
  await failureOf(alice.callTool("s_crash"))
  await expect.poll(() => alice.getService("s").error).toContain(PRIVATE)
  expect(JSON.stringify(store.forAgent("bob").listServices())).not.toContain(PRIVATE)
})

test("a tenant sees neither the command nor the output of the host's service", async () => {
  const tenants = createTenants({ ...once, services: { s: crasher, gone: { command: "/opt/host-only/server" } } })
  onTestFinished(() => tenants.close())
  await tenants.sync("ann", {})
  const ann = await tenants.ready("ann")
  await failureOf(ann.callTool("s_crash"))
  await expect.poll(() => ann.getService("s").reason).toBe("gave-up")

  const told = (await toldTo(ann)) + JSON.stringify(tenants.status("ann"))
  expect(told).toContain("the process exited")
  for (const hidden of [PRIVATE, "host-only", "main.js"]) expect(told).not.toContain(hidden)
})
