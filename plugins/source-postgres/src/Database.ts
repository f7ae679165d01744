import * as Effect from "effect/Effect"
import * as Latch from "effect/Latch"
import * as Schedule from "effect/Schedule"
import type * as Scope from "effect/Scope"
import * as Semaphore from "effect/Semaphore"
import type { PoolClient, QueryResultRow } from "pg"
import { DatabaseError, databaseError, type Driver, POOL_SIZE } from "./driver.js"
import type { Settings } from "./options.js"
import { prepareTables } from "./tables.js"

/** Runs statements, each as a transaction of its own. The tables are made on first use. */
export interface Database {
  readonly query: <Row extends QueryResultRow>(
    text: string,
    values: ReadonlyArray<unknown>,
  ) => Effect.Effect<ReadonlyArray<Row>, DatabaseError>
}

/** How soon anything that an outage spoiled is tried again. */
export const RETRY_MS = 1000
/** A refused connection fails at once, and costs nothing to try again. A failure slower than this does. */
const SLOW_FAILURE_MS = 1000
const UNDEFINED_TABLE = "42P01"

export const makeDatabase = Effect.fnUntraced(function* (
  { connect }: Driver,
  { timeoutMs }: Settings,
): Effect.fn.Return<Database, never, Scope.Scope> {
  // Waiting here and not in the pool keeps a long queue from counting as a slow database.
  const slots = Semaphore.makeUnsafe(POOL_SIZE)
  const silent = Latch.makeUnsafe(false)
  const prepared = new WeakSet<PoolClient>()
  let silence: DatabaseError | undefined

  const run = <Row extends QueryResultRow>(text: string, values: ReadonlyArray<unknown>) => {
    let sent = false
    const send = async (): Promise<Array<Row>> => {
      const client = await connect()
      try {
        if (!prepared.has(client)) {
          // The server must give up when we do, or abandoned statements would pile up behind a lock.
          await client.query(
            `SET statement_timeout = ${timeoutMs}; SET default_transaction_isolation = 'read committed'`,
          )
          await prepareTables(client)
          prepared.add(client)
        }
        sent = true
        const { rows } = await client.query<Row>(text, [...values])
        client.release()
        return rows
      } catch (error) {
        client.release(true)
        throw error
      }
    }
    return Effect.tryPromise({
      try: send,
      catch: (error) => databaseError(error, sent),
    })
  }

  // Once the database has kept one statement waiting, the rest fail at once until it answers a probe.
  const guarded = <Row extends QueryResultRow>(text: string, values: ReadonlyArray<unknown>) =>
    Effect.suspend(() => {
      if (silence) return Effect.fail(silence)
      const began = performance.now()
      return Effect.tapError(run<Row>(text, values), ({ outage, message }) => {
        if (!outage || performance.now() - began < Math.min(SLOW_FAILURE_MS, timeoutMs / 2)) return Effect.void
        silence = new DatabaseError({ message, outage, sent: false })
        return silent.open
      })
    })

  const probe = Effect.suspend(() => run("SELECT", [])).pipe(
    Effect.retry({ while: ({ outage }) => outage, schedule: Schedule.spaced(RETRY_MS) }),
    Effect.ignore,
    Effect.map(() => {
      silence = undefined
      silent.closeUnsafe()
    }),
  )
  yield* Effect.forkScoped(Effect.forever(silent.whenOpen(probe)))

  return {
    query: <Row extends QueryResultRow>(text: string, values: ReadonlyArray<unknown>) =>
      // If the database was emptied under us, a new connection makes the tables again.
      Effect.retry(slots.withPermit(guarded<Row>(text, values)), {
        while: ({ code }) => code === UNDEFINED_TABLE,
        times: POOL_SIZE,
      }),
  }
})
