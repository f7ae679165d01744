import assert from "node:assert/strict"
import { isError, own, toPromise } from "@mcpstore/kernel"
import { stdioServer } from "@mcpstore/test-server"
import { type Bench, type Check, check, until, within } from "./Check.js"
import { assertNoErrors, named, openStore, registers, type Subject } from "./subject.js"

/** `name` is the scheme. */
export interface VariablesSubject extends Subject {
  /** A reference that it can resolve, and what that stands for. */
  readonly known: { readonly reference: string; readonly value: string }
  /** A reference that it cannot. */
  readonly unknown: string
}

/** What every provider of variables must do, checked in a real store. */
export const variablesContract = (subject: VariablesSubject): Array<Check> => {
  const { name, known, unknown } = subject
  const needing = (reference: string) => ({ ...stdioServer(), env: { KEY: `\${${name}:${reference}}` } })
  const providerIn = async (bench: Bench) =>
    named("variables", name, (await openStore(bench, subject)).registry.all("variables"))

  return [
    registers("variables", subject),

    check("resolves a reference, also many times at once, with a usable ttlSeconds", async (bench) => {
      const { resolve } = await providerIn(bench)
      const asking = Array.from({ length: 10 }, () => toPromise(resolve(known.reference)))
      for (const { value, ttlSeconds = 1 } of await within("the values", Promise.all(asking))) {
        assert.ok(value === known.value, "It gave another value than the known one.")
        assert.ok(ttlSeconds > 0, "ttlSeconds must be above 0, or left out.")
      }
    }),

    check("gets its value to a server", async (bench) => {
      const { store } = await openStore(bench, subject, { config: { mcpServers: { test: needing(known.reference) } } })
      const { structuredContent } = await store.forStore().callTool("test_whoami")
      assert.ok(own(own(structuredContent, "env"), "KEY") === known.value, "The server got another value.")
      assertNoErrors(store)
    }),

    check("fails for what it does not know, with no secret in the message", async (bench) => {
      const { resolve } = await providerIn(bench)
      const failing = assert.rejects(toPromise(resolve(unknown)), (error) => !String(error).includes(known.value))
      await within("the failure", failing)
    }),

    check("costs only the service whose reference is wrong", async (bench) => {
      const mcpServers = { good: needing(known.reference), bad: needing(unknown) }
      const { store } = await openStore(bench, subject, { config: { mcpServers } })
      await until("a diagnostic", () => store.status().diagnostics.some(isError))
      await store.forStore().waitService("good")
    }),
  ]
}
