import { cacheKey, credentialsKey, type StateError, type StateStoreService, tenantKey } from "@mcpstore/kernel"
import * as Effect from "effect/Effect"
import * as Option from "effect/Option"
import * as Schema from "effect/Schema"

const decode = Schema.decodeUnknownOption(
  Schema.fromJsonString(Schema.Struct({ version: Schema.Literal(1), services: Schema.Array(Schema.String) })),
)

const servicesOf = (state: StateStoreService, tenant: string): Effect.Effect<ReadonlyArray<string>, StateError> =>
  Effect.map(state.read("cache", tenantKey(tenant)), (text) => Option.getOrUndefined(decode(text))?.services ?? [])

const forgetService = (state: StateStoreService, tenant: string) => (service: string) =>
  Effect.andThen(
    state.write("cache", cacheKey(tenant, service), undefined),
    state.write("credentials", credentialsKey(tenant, service), undefined),
  )

/** Notes which services a tenant has, so that its records can be found when it is not live. Those of any other go. */
export const noteServices = Effect.fnUntraced(function* (
  state: StateStoreService,
  tenant: string,
  services: ReadonlyArray<string>,
) {
  const before = yield* servicesOf(state, tenant)
  const gone = before.filter((service) => !services.includes(service))
  yield* Effect.forEach(gone, forgetService(state, tenant))
  if (gone.length === 0 && before.length === services.length) return
  yield* state.write(
    "cache",
    tenantKey(tenant),
    services.length === 0 ? undefined : JSON.stringify({ version: 1, services }),
  )
})
