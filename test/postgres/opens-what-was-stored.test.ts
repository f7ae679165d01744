import { readFileSync } from "node:fs"
import { expect, onTestFinished, test } from "vitest"
import { ENCRYPTION_KEY, startProvider } from "../release/provider.mjs"
import { names, openStore, whoami } from "../support/space.ts"
import { makeDatabase } from "./database.ts"

test("the tables of 460867a give their config and sealed logins, and take writes", async () => {
  const [database, provider] = [await makeDatabase(), await startProvider()]
  onTestFinished(provider.close)
  await database.query(readFileSync(new URL("../release/fixtures/460867a-tables.sql", import.meta.url), "utf8"))

  for (const generation of [1, 2]) {
    provider.generation = generation
    const store = await openStore({ source: database.source({ encryptionKey: ENCRYPTION_KEY }) })
    expect((await whoami(store.forAgent("bob"), "team")).label).toBe("the-team")
    expect((await whoami(store.forAgent("alice"), "mail")).label).toBe("alice")
    await store.grant(`agent-${generation}`, "team")
    expect(names(store.forAgent("agent-1").listTools())).toEqual(["team_whoami"])
    await store.close()
  }
})
