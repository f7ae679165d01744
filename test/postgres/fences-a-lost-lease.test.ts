import * as Effect from "effect/Effect"
import { expect, test } from "vitest"
import { failureOf } from "../support/space.ts"
import { hold, KEY, makeDatabase, run, servicesOf } from "./database.ts"

const twoReplicas = async () => {
  const database = await makeDatabase()
  const replica = async () => (await servicesOf(database.source({ encryptionKey: KEY }))).state
  return { database, a: await replica(), b: await replica() }
}

const EXPIRE = "UPDATE mcpstore_locks SET expires_at = now() - interval '1 second'"

test("a replica whose lease another has taken neither replaces nor removes the record", async () => {
  const { database, a, b } = await twoReplicas()
  const first = await hold(a.lock("k"))
  await database.query(EXPIRE)
  const second = await hold(b.lock("k"))
  await run(b.write("credentials", "k", "newer"))

  const expectRefusals = async () => {
    for (const text of ["older", undefined])
      expect((await failureOf(run(a.write("credentials", "k", text)))).message).toContain("took its lock over")
    expect(await run(b.read("credentials", "k"))).toBe("newer")
  }
  await expectRefusals()
  await second.close()
  await expectRefusals()

  await first.close()
  await run(Effect.scoped(Effect.andThen(a.lock("k"), a.write("credentials", "k", undefined))))
  expect(await run(b.read("credentials", "k"))).toBeUndefined()
})

test("a lease that ran out, and that nobody took, still admits its holder's writes", async () => {
  const { database, a, b } = await twoReplicas()
  await hold(a.lock("k"))
  await database.query(EXPIRE)
  for (const text of ["same", "same", "other"]) {
    await run(a.write("credentials", "k", text))
    expect(await run(b.read("credentials", "k"))).toBe(text)
  }
})
