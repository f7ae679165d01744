import { expect, test } from "vitest"
import { receiver } from "../server/receiver.ts"
import { governed, messageOf, outcomeOf } from "./support.ts"

test("a flood of refusals is counted in one record, and pushes out no call and no other agent's refusal", async () => {
  const { store, agent } = await governed({ bindings: [{ rules: [{ tools: ["refund"], allow: false }] }] })
  await agent.callTool("crm_read")
  await outcomeOf(store.forAgent("b").callTool("crm_refund"))
  for (let count = 0; count < 1500; count++) await outcomeOf(agent.callTool("crm_refund"))

  const records = await store.forStore().listCalls({ limit: 1000 })
  expect(records).toHaveLength(103)
  expect(records.filter(({ count }) => count)).toMatchObject([{ agent: "a", outcome: "CallDenied", count: 1400 }])
  expect(await store.forStore().listCalls()).toContainEqual(expect.objectContaining({ tool: "read", outcome: "ok" }))
  expect(await store.forAgent("b").listCalls()).toMatchObject([{ tool: "refund", kind: "rule" }])
  expect(await store.forStore().getStats()).toMatchObject({ calls: 1, errors: 0 })
  expect(await store.forStore().listAlerts()).toEqual([])
})

test("refusals outlive the store, and an agent is not shown a rule that is on trial", async () => {
  const { space, store, agent } = await governed({ bindings: [{ rules: [{ allow: false, mode: "audit" }] }] })
  await agent.callTool("crm_read")
  await outcomeOf(agent.callTool("nothing"))
  await store.close()
  const outcomes = async (context) => (await context.listCalls()).map(({ outcome }) => outcome).toSorted()
  const again = await space.open()
  expect(await outcomes(again.forStore())).toEqual(["ToolNotFound", "audited", "ok"])
  expect(await outcomes(again.forAgent("a"))).toEqual(["ToolNotFound", "ok"])
})

test("a big result is cut and its arguments are kept, and a tool's error has its reason", async () => {
  const { agent } = await governed({
    script: { tools: ["big", "fail", "echo"] },
    mcpstore: { monitoring: { recordPayloads: true } },
  })
  await agent.callTool("crm_big", { bytes: 1_000_000 })
  await agent.callTool("crm_fail", { text: "no such city" })
  await agent.callTool("crm_echo", { id: 7, text: "é\n".repeat(100_000) })
  const [[big], [fail], [echo]] = await Promise.all(["big", "fail", "echo"].map((tool) => agent.listCalls({ tool })))
  expect(big).toMatchObject({ arguments: { bytes: 1_000_000 }, truncated: true })
  expect(big.result.content[0].text).toMatch(/^x{60000,}… \[cut\]$/)
  expect(fail).toMatchObject({ outcome: "toolError", error: "no such city" })
  expect(echo.arguments).toEqual({ id: 7, text: expect.stringMatching(/cut\]$/) })
  expect(JSON.stringify(echo).length).toBeLessThan(66_000)
})

test("an operator hears of an approval by the webhook, and its wait is no part of the call's time", async () => {
  const { url, posts } = await receiver()
  const { store, agent } = await governed({
    bindings: [{ rules: [{ approve: true, approver: "operator" }] }],
    mcpstore: { alerts: { webhook: { url } } },
  })
  const began = performance.now()
  const waiting = agent.callTool("crm_refund", { amount: 777_777 }, { user: "ann" })
  await expect.poll(() => posts).toMatchObject([{ body: { approval: { agent: "a", user: "ann", tool: "refund" } } }])
  expect(JSON.stringify(posts)).not.toContain("777777")
  await store.decide(posts[0].body.approval.id, true, { by: "dana" })
  await waiting
  const elapsed = performance.now() - began
  const [record] = await agent.listCalls()
  expect(record).toMatchObject({ outcome: "ok", user: "ann", approval: { approved: true, by: "dana" } })
  expect(record.waitedMs).toBeGreaterThan(0)
  expect(record.waitedMs + record.durationMs).toBeLessThanOrEqual(elapsed)
})

test("rules, pins and limits go by the user, and what needs one is denied without", async () => {
  const { agent, received } = await governed({
    bindings: [
      {
        rules: [
          { tools: ["read"], allow: 'user != "mallory"' },
          { tools: ["refund"], rateLimit: "1/h" },
        ],
        overrides: { get_customer: { pin: { actor: "${context:user}" } } },
      },
    ],
  })
  const as = (user, tool) => outcomeOf(agent.callTool(tool, {}, { user }))
  expect([await as("ann", "crm_read"), await as("mallory", "crm_read")]).toEqual(["ok", "CallDenied"])
  expect(await messageOf(agent.callTool("crm_read"))).toContain("it needs a user")
  expect([await as("ann", "crm_get_customer"), await as(undefined, "crm_get_customer")]).toEqual(["ok", "CallDenied"])
  expect(received().at(-1)).toEqual({ actor: "ann" })
  expect([await as("ann", "crm_refund"), await as("ann", "crm_refund"), await as("bob", "crm_refund")]).toEqual([
    "ok",
    "RateLimited",
    "ok",
  ])
  expect(await agent.listCalls({ user: "bob" })).toMatchObject([{ tool: "refund" }])
})
