import { cacheKey, loginRecords, type StateError, type StateStoreService, tenantKey } from "@mcpstore/kernel"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"

const decode = Schema.decodeUnknownOption(
  Schema.fromJsonString(Schema.Struct({ version: Schema.Literal(1), services: Schema.Array(Schema.String) })),
)

const servicesOf = (state: StateStoreService, tenant: string): Effect.Effect<ReadonlyArray<string>, StateError> =>
  Effect.map(state.read("cache", tenantKey(tenant)), (text) => Option.getOrUndefined(decode(text))?.services ?? [])

/**
 * Notes which services a tenant has, so that its records can be found when it is not live. Those of any other go.
 * `suspects` are more names that it may have had.
 */
export const noteServices = Effect.fnUntraced(function* (
  state: StateStoreService,
  tenant: string,
  services: ReadonlyArray<string>,
  suspects: ReadonlyArray<string> = [],
) {
  const logins = loginRecords(state, tenant)
  const isGone = (service: string): boolean => !services.includes(service)
  // The list of services is in the cache and may be lost, so the logins go by their own index first.
  yield* logins.remove((yield* logins.holders).filter(({ service }) => isGone(service)))
  const before = yield* servicesOf(state, tenant)
  const gone = [...new Set([...before, ...suspects])].filter(isGone)
  yield* logins.remove(gone.map((service) => ({ service })))
  yield* Effect.forEach(gone, (service) => state.write("cache", cacheKey(tenant, service), undefined))
  if (gone.length === 0 && before.length === services.length) return
  const text = services.length === 0 ? undefined : JSON.stringify({ version: 1, services })
  yield* state.write("cache", tenantKey(tenant), text)
})
