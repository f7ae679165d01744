import { defineInterceptor, defineVariables } from "mcpstore/plugin"
import { interceptorContract, variablesContract } from "mcpstore/testing"
import { describe, expect, test } from "vitest"
import commandVariables from "../../examples/plugins/command-variables.mjs"
import redact from "../../examples/plugins/redact.mjs"
import { openStore, stdioServer } from "../support/space.ts"

const cards = { patterns: [String.raw`\b\d{4}(?: \d{4}){3}\b`] }
const keeper = `console.log("the-crm-secret"); process.exitCode = process.argv[1] === "team/crm" ? 0 : 3`
const secrets = { name: "secret", known: { reference: "team/crm", value: "the-crm-secret" }, unknown: "other" }

describe.each([
  ["redact", interceptorContract({ name: "redact", plugin: redact(cards) })],
  [
    "command",
    variablesContract({ ...secrets, plugin: commandVariables({ command: [process.execPath, "-e", keeper] }) }),
  ],
])("%s", (_, checks) => {
  for (const check of checks) test(check.name, check.run)
})

test("the redactor masks text and structure", async () => {
  const card = "4111 1111 1111 1111"
  const results = { find: { content: [{ type: "text", text: `Card ${card}.` }], structuredContent: { data: [card] } } }
  const config = { mcpServers: { s: stdioServer({ tools: ["find"], results }) } }
  expect(await (await openStore({ config, plugins: [redact(cards)] })).forStore().callTool("s_find")).toEqual({
    content: [{ type: "text", text: "Card [redacted]." }],
    structuredContent: { data: ["[redacted]"] },
  })
})

const faulty = (call) =>
  interceptorContract({ name: "bad", plugin: defineInterceptor({ name: "bad", setup: () => ({ call }) }) })
const careless = (resolve) => variablesContract({ ...secrets, plugin: defineVariables({ scheme: "secret", resolve }) })

test.each([
  ["sends a call once", faulty((call, next) => next(call).then(() => next(call)))],
  ["lets a failure stay", faulty((call, next) => next(call).catch(() => ({ content: [] })))],
  ["fails for what it does not know", careless(() => ({ value: "the-crm-secret" }))],
  ["fails for what it does not know", careless(() => Promise.reject(new Error("only the-crm-secret is here")))],
])("the check that it %s catches a plugin that does not", async (name, checks) => {
  await expect(checks.find((check) => check.name.startsWith(name)).run()).rejects.toMatchObject({
    code: "ERR_ASSERTION",
  })
})
