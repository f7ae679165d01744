import { randomUUID } from "node:crypto"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import * as Semaphore from "effect/Semaphore"
import type { Database } from "./Database.js"
import { DatabaseError } from "./driver.js"
import type { Settings } from "./options.js"

const LEASE_SECONDS = 15
const RENEW_MS = 3000
const LOOK_MS = 50
const PATIENCE_MS = 60_000

const TAKE = `
  INSERT INTO mcpstore_locks AS held VALUES ($1, $2, $3, now() + interval '${LEASE_SECONDS} seconds')
  ON CONFLICT (space, key) DO UPDATE SET holder = excluded.holder, expires_at = excluded.expires_at
  WHERE held.expires_at < now()
  RETURNING key`
const RENEW = `
  UPDATE mcpstore_locks SET expires_at = now() + interval '${LEASE_SECONDS} seconds'
  WHERE space = $1 AND key = $2 AND holder = $3`
const RELEASE = "DELETE FROM mcpstore_locks WHERE space = $1 AND key = $2 AND holder = $3"

/**
 * Goes before a statement about the record $3 of the space $1, whose lock $4 took. `held` has a row only if the lock is
 * still $4's, and the row lock keeps anyone from taking it over until the statement has committed.
 */
export const HELD = "held AS (SELECT FROM mcpstore_locks WHERE space = $1 AND key = $3 AND holder = $4 FOR SHARE)"

/**
 * Gives a function that takes a key's lock, and gives the id of its holder.
 * Locks are rows that expire. An advisory lock would tie up a connection for as long as a token endpoint takes, be
 * lost when the database restarts, and outlive a machine that vanishes by as long as TCP takes to notice.
 */
export const makeLocks = (
  database: Database,
  { space }: Settings,
): ((key: string) => Effect.Effect<string, DatabaseError, Scope.Scope>) => {
  const queues = new Map<string, { readonly turn: Semaphore.Semaphore; members: number }>()

  /** Of those in this process that want a key, only the first asks the database. */
  const awaitTurn = Effect.fnUntraced(function* (key: string) {
    const queue = queues.get(key) ?? { turn: Semaphore.makeUnsafe(1), members: 0 }
    queues.set(key, queue)
    queue.members++
    yield* Effect.addFinalizer(() => Effect.sync(() => --queue.members === 0 && queues.delete(key)))
    yield* Effect.acquireRelease(queue.turn.take(1), () => queue.turn.release(1), { interruptible: true })
  })

  return Effect.fnUntraced(function* (key) {
    const deadline = performance.now() + PATIENCE_MS
    const holder = randomUUID()
    const values = [space, key, holder]
    yield* awaitTurn(key)
    // Added first, since a statement that was interrupted may still have taken the lock.
    yield* Effect.addFinalizer(() => Effect.ignore(database.query(RELEASE, values)))
    while ((yield* database.query(TAKE, values)).length === 0) {
      if (performance.now() > deadline)
        return yield* new DatabaseError({ message: `another replica keeps ${key} locked`, outage: false, sent: false })
      yield* Effect.sleep(LOOK_MS)
    }
    yield* Effect.forkScoped(Effect.ignore(database.query(RENEW, values)).pipe(Effect.delay(RENEW_MS), Effect.forever))
    return holder
  })
}
