import { type Loaded, makeLoader } from "@mcpstore/kernel"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import { registryFor, type SetupError, spaceOf } from "./assemble.js"
import { importPlugin } from "./importPlugin.js"
import type { StoreOptions } from "./options.js"

/** Compiles a data space and starts no server. A missing secret is only a warning. */
export const inspect = (options: StoreOptions): Effect.Effect<Loaded, SetupError> =>
  Effect.scoped(
    Effect.gen(function* () {
      const space = yield* spaceOf(options)
      const services = Context.merge(space.services, yield* registryFor(options))
      const making = makeLoader({ env: process.env, declared: {}, offline: true, importPlugin }, () => undefined)
      return yield* (yield* Effect.provideContext(making, services)).first
    }),
  )
