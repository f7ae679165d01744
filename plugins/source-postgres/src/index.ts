import { ConfigSource } from "@mcpstore/kernel/plugin"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"

export const postgres = (_options: {
  readonly url: string
  readonly space?: string
}): Layer.Layer<ConfigSource, unknown> =>
  Layer.effect(ConfigSource, Effect.fail("This build has no PostgreSQL source."))
