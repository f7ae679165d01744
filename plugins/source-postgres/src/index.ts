// Config and shared state in PostgreSQL. It is published as `mcpstore/postgres`.
import { ApprovalDesk, type ConfigError, ConfigSource, StateStore, TenantNews } from "@mcpstore/plugin"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { makeApprovalDesk } from "./approvals.js"
import { makeConfigSource } from "./config.js"
import { makeDatabase } from "./Database.js"
import { makeDriver } from "./driver.js"
import { makeTenantNews } from "./news.js"
import { type PostgresOptions, settingsOf } from "./options.js"
import { makeStateStore } from "./state.js"

export type { PostgresOptions } from "./options.js"

/**
 * What replicas share, as the `source` of `setupStore` or `createTenants`. It needs the package `pg`. Bad options throw
 * a `ConfigError` at once; the database is first asked when something is needed from it.
 *
 * ```ts
 * const store = await setupStore({ source: postgres({ url: "postgres://db.internal/agents" }) })
 * ```
 */
export const postgres = (
  options: PostgresOptions,
): Layer.Layer<ConfigSource | StateStore | TenantNews | ApprovalDesk, ConfigError> => {
  const settings = settingsOf(options)
  return Layer.effectContext(
    Effect.gen(function* () {
      const driver = yield* makeDriver(settings)
      const database = yield* makeDatabase(driver, settings)
      return Context.make(ConfigSource, makeConfigSource(driver, database, settings)).pipe(
        Context.add(StateStore, makeStateStore(database, settings)),
        Context.add(ApprovalDesk, yield* makeApprovalDesk(database, settings)),
        Context.add(TenantNews, yield* makeTenantNews(driver, database, settings)),
      )
    }),
  )
}
