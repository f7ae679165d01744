import { randomUUID } from "node:crypto"
import type { TenantChange, TenantNewsService } from "@mcpstore/plugin"
import * as Effect from "effect/Effect"
import * as Latch from "effect/Latch"
import * as Schedule from "effect/Schedule"
import type * as Scope from "effect/Scope"
import * as Semaphore from "effect/Semaphore"
import { type Database, RETRY_MS } from "./Database.js"
import type { Driver } from "./driver.js"
import { channels, follow } from "./follow.js"
import type { Settings } from "./options.js"
import { stateError } from "./state.js"

const NOW = "(extract(epoch FROM clock_timestamp()) * 1000000)::bigint"

/**
 * The clock's row stays locked until the commit, so ticks become visible in order. They follow the time in microseconds,
 * and so keep rising after a restore from a backup. News that replaces some which its sender has not read (past $5)
 * has no origin, so that the sender hears it too.
 */
const ANNOUNCE = `
  WITH clock AS (
    INSERT INTO mcpstore_news_clock AS clock VALUES ($1, ${NOW})
    ON CONFLICT (space) DO UPDATE SET tick = greatest(clock.tick + 1, excluded.tick)
    RETURNING tick
  ), told AS (
    INSERT INTO mcpstore_news AS news (space, key, kind, tick, origin)
    SELECT $1, key, kind, tick, $4 FROM clock, unnest($2::text[], $3::text[]) AS change (key, kind)
    ON CONFLICT (space, key) DO UPDATE SET kind = excluded.kind, tick = excluded.tick, origin = CASE
      WHEN news.origin = excluded.origin OR news.tick <= $5 THEN excluded.origin
    END
  )
  SELECT pg_notify('${channels.news}', $1)`

const SINCE = `
  SELECT key, kind, tick::text, origin FROM mcpstore_news AS news WHERE space = $1 AND tick > $2 ORDER BY news.tick`

const BATCH = 1000

/** Each tenant's last change is a row, so a replica that was cut off reads exactly what it missed. */
export const makeTenantNews = Effect.fnUntraced(function* (
  driver: Driver,
  database: Database,
  settings: Settings,
): Effect.fn.Return<TenantNewsService, never, Scope.Scope> {
  const { space } = settings
  const origin = randomUUID()
  const outbox = new Map<string, TenantChange>()
  const sending = Semaphore.makeUnsafe(1)
  const unsent = Latch.makeUnsafe(false)
  const persistently = Effect.retry(Schedule.spaced(RETRY_MS))
  let readUpTo = 0n

  const sendBatch = Effect.suspend(() => {
    const batch: Array<TenantChange> = []
    for (const change of outbox.values()) if (batch.push(change) === BATCH) break
    const values = [space, batch.map(({ key }) => key), batch.map(({ kind }) => kind), origin, readUpTo]
    return Effect.map(database.query(ANNOUNCE, values), () => {
      for (const change of batch) if (outbox.get(change.key) === change) outbox.delete(change.key)
    })
  })

  const flush = sending.withPermit(
    Effect.gen(function* () {
      while (outbox.size > 0) yield* sendBatch
      unsent.closeUnsafe()
    }),
  )
  yield* Effect.addFinalizer(() => Effect.ignore(flush))
  yield* Effect.forkScoped(Effect.forever(unsent.whenOpen(persistently(flush))))

  const announce: TenantNewsService["announce"] = ({ key, kind }) =>
    Effect.sync(() => outbox.set(key, { key, kind })).pipe(
      Effect.andThen(flush),
      Effect.onError(() => unsent.open),
      Effect.mapError(stateError(settings)),
    )

  const followNews: TenantNewsService["follow"] = Effect.fnUntraced(function* (heard) {
    const began = performance.now()
    const due = Latch.makeUnsafe(true)

    // The database may be down now, so the moment of beginning is worked out on its clock once it answers.
    const beginning = Effect.map(
      database.query<{ now: string }>(`SELECT ${NOW}::text AS now`, []),
      ([row]) => BigInt(row?.now ?? 0) - BigInt(Math.ceil((performance.now() - began) * 1000)),
    )

    const reading = Effect.gen(function* () {
      let seen = yield* persistently(beginning)
      for (;;) {
        readUpTo = seen
        yield* due.await
        due.closeUnsafe()
        const rows = yield* persistently(
          database.query<TenantChange & { tick: string; origin: string | null }>(SINCE, [space, seen]),
        )
        for (const row of rows) {
          seen = BigInt(row.tick)
          if (row.origin !== origin) heard({ key: row.key, kind: row.kind })
        }
      }
    })
    yield* follow(driver, settings, channels.news, () => void due.openUnsafe())
    yield* Effect.forkScoped(reading)
  })

  return { announce, follow: followNews }
})
