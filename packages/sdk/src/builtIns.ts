import { jsonFormat } from "@mcpstore/format-json"
import { tomlFormat } from "@mcpstore/format-toml"
import { yamlFormat } from "@mcpstore/format-yaml"
import { Origin, type Plugin, type Registration, registrationsOf, Registry, registryWith } from "@mcpstore/kernel"
import { lexicalRanking } from "@mcpstore/ranking-lexical"
import { httpTransport, sseTransport } from "@mcpstore/transport-http"
import { memoryTransport } from "@mcpstore/transport-memory"
import { stdioTransport } from "@mcpstore/transport-stdio"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"

const plugins: ReadonlyArray<Plugin> = [
  stdioTransport,
  httpTransport,
  sseTransport,
  memoryTransport,
  jsonFormat,
  yamlFormat,
  tomlFormat,
  lexicalRanking,
]

const register = Effect.gen(function* () {
  const services = Context.add(yield* registryWith([]), Origin, "built-in")
  for (const plugin of plugins) yield* Effect.provideContext(Layer.build(plugin), services)
  return registrationsOf(Context.get(services, Registry))
})

let registered: ReadonlyArray<Registration> | undefined

/** The transports, the formats and the ranking of every store. They keep no state, so thousands of tenants share them. */
export const builtIns = (): ReadonlyArray<Registration> => {
  registered ??= Effect.runSync(Effect.scoped(register))
  return registered
}
