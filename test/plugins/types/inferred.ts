// This file is only compiled. Each `expectTypeOf` that is wrong is a compile error.
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import * as Schema from "effect/Schema"
import type * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import { type CallToolResult, setupStore } from "mcpstore"
import { layer, make, type SetupError, Store, type StoreService } from "mcpstore/effect"
import {
  type ConnectionDefinition,
  defineAdapter,
  defineMonitor,
  definePlugin,
  defineTransport,
  Monitor,
  type Plugin,
  Transport,
  type Wire,
} from "mcpstore/plugin"
import { adapterContract } from "mcpstore/testing"
import { expectTypeOf } from "vitest"
import { z } from "zod"

declare const wire: Wire

// A transport's options come from its schema, Zod's or Effect's.
defineTransport({
  name: "zod",
  options: z.object({ port: z.number().default(1) }),
  open: (options) => (expectTypeOf(options).toEqualTypeOf<{ port: number }>(), wire),
})
defineTransport({
  name: "effect",
  options: Schema.Struct({ port: Schema.FiniteFromString }),
  open: (options) => (expectTypeOf(options).toEqualTypeOf<{ readonly port: number }>(), wire),
})
defineTransport({
  name: "bare",
  open: (options) => (expectTypeOf(options).toEqualTypeOf<ConnectionDefinition>(), wire),
})
Transport.layer(
  Effect.succeed<Transport<{ readonly port: number }>>({
    name: "layer",
    options: Schema.Struct({ port: Schema.Int }),
    open: (options) => (expectTypeOf(options.port).toEqualTypeOf<number>(), Effect.succeed(wire)),
  }),
)

// So do a monitor's settings, and an event narrows by its type.
const monitor = defineMonitor({
  name: "slow",
  settings: z.object({ ms: z.number() }),
  setup: (context) => {
    expectTypeOf(context.settings()).toEqualTypeOf<{ ms: number } | undefined>()
    return { onEvent: (event) => event.type === "toolCalled" && expectTypeOf(event.durationMs).toEqualTypeOf<number>() }
  },
})

// A plugin takes what its schema takes, and `create` gets what it gives.
export const optional = definePlugin({
  options: z.object({ ms: z.number().default(1) }),
  create: (options) => (expectTypeOf(options).toEqualTypeOf<{ ms: number }>(), monitor),
})
export const required = definePlugin({
  options: Schema.Struct({ ms: Schema.FiniteFromString }),
  create: async (options) => (expectTypeOf(options).toEqualTypeOf<{ readonly ms: number }>(), [monitor]),
})
expectTypeOf(optional).parameters.toEqualTypeOf<[options?: { ms?: number | undefined }]>()
expectTypeOf(required).parameters.toEqualTypeOf<[options: { readonly ms: string }]>()
expectTypeOf(optional()).toEqualTypeOf<Plugin>()

// An adapter carries its output and its members to `context.for`, and to its contract.
export const adapter = defineAdapter({
  name: "names",
  convert: (tools, options: { upper: boolean } | undefined) =>
    tools.map(({ name }) => (options?.upper ? name.toUpperCase() : name)),
  members: (view) => ({ count: () => view.list().length }),
})
const adapted = (await setupStore({ plugins: [adapter, optional()] })).forStore().for(adapter, { upper: true })
expectTypeOf(adapted.listTools()).toEqualTypeOf<Array<string>>()
expectTypeOf(adapted.count()).toEqualTypeOf<number>()
adapterContract({
  adapter,
  names: (tools) => (expectTypeOf(tools).toEqualTypeOf<Array<string>>(), tools),
  call: () => 1,
})

// What a plugin needs becomes what the store needs, until it is provided.
export class Database extends Context.Service<Database, { readonly save: Effect.Effect<void> }>()("Database") {}
export const needy = Monitor.layer(
  Effect.gen(function* () {
    const { save } = yield* Database
    yield* Effect.addFinalizer(() => save)
    return { name: "audit", run: (events) => Stream.runForEach(events, () => save) } satisfies Monitor
  }),
)
export const database = Layer.succeed(Database, { save: Effect.void })
expectTypeOf(needy).toEqualTypeOf<Plugin<never, Database>>()
expectTypeOf(definePlugin({ options: z.object({}), create: () => needy })()).toEqualTypeOf<Plugin<never, Database>>()
expectTypeOf(layer({ plugins: [monitor, needy] })).toEqualTypeOf<Layer.Layer<Store, SetupError, Database>>()
expectTypeOf(layer({ plugins: [monitor] })).toEqualTypeOf<Layer.Layer<Store, SetupError>>()
expectTypeOf(make()).toEqualTypeOf<Effect.Effect<StoreService, SetupError, Scope.Scope>>()
await setupStore({ plugins: [Layer.provide(needy, database)] })

// A plugin provides to those after it.
await setupStore({ plugins: [database, monitor, needy] })
expectTypeOf(layer({ plugins: [database, needy] })).toEqualTypeOf<Layer.Layer<Store, SetupError>>()
expectTypeOf(layer({ plugins: [needy, database] })).toEqualTypeOf<Layer.Layer<Store, SetupError, Database>>()

// A call's failures are told apart by their tags.
const call = Store.use((store) => store.forAgent("a").callTool("b")).pipe(
  Effect.catchTag("ServiceUnavailable", (error) => Effect.succeed(error.service)),
  Effect.provide(Layer.provide(layer({ plugins: [needy] }), database)),
)
expectTypeOf(await Effect.runPromise(call)).toEqualTypeOf<CallToolResult | string>()
