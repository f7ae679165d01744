import type { StandardSchemaV1 } from "@standard-schema/spec"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { check, describeIssue, type OptionsSchema } from "../model/check.js"
import { messageOf, PluginError } from "../model/errors.js"
import { inOrder, type Plugin, type Registry } from "./Registry.js"

/** What may be given for a schema: its type before defaults and transformations. */
type InputOf<S> = S extends { readonly Encoded: infer Input }
  ? Input
  : S extends StandardSchemaV1
    ? StandardSchemaV1.InferInput<S>
    : never

type OutputOf<S> = S extends { readonly Type: infer Output }
  ? Output
  : S extends StandardSchemaV1
    ? StandardSchemaV1.InferOutput<S>
    : never

/** A plugin that provides `Out` to those after it. */
type Provider<Out, E, R> = Layer.Layer<Out, E | PluginError, Registry | R>

type Plugins<E, R, Out = never> = Provider<Out, E, R> | ReadonlyArray<Plugin<E, R>>

export interface PluginDefinition<S, E, R, Out = never> {
  /** Options that are left out altogether are checked as `{}`. */
  readonly options: S
  readonly create: (options: OutputOf<S>) => Plugins<E, R, Out> | Promise<Plugins<E, R, Out>>
}

/** The options may be left out only if none is required. */
export type PluginFactory<Input, E, R, Out = never> = (
  ...options: Record<never, never> extends Input ? [options?: Input] : [options: Input]
) => Provider<Out, E, R>

const isPlugin = <E, R>(value: Plugins<E, R>): value is Plugin<E, R> => Layer.isLayer(value)

/**
 * A plugin with options of its own, as a module's default export. They are checked before `create` runs.
 *
 * ```ts
 * export default definePlugin({
 *   options: z.object({ slowMs: z.number().default(1000) }),
 *   create: ({ slowMs }) => defineMonitor({ name: "slow", setup: () => ({ onEvent }) }),
 * })
 * ```
 */
export function definePlugin<S extends OptionsSchema<unknown>, E = never, R = never, Out = never>(
  definition: PluginDefinition<S, E, R, Out>,
): PluginFactory<InputOf<S>, E, R, Out>
export function definePlugin<E, R>({
  options: schema,
  create,
}: PluginDefinition<StandardSchemaV1, E, R>): (options?: unknown) => Plugin<E, R> {
  const make = Effect.fnUntraced(function* (given: unknown) {
    const { value, issues } = check(schema, given ?? {})
    if (issues) {
      return yield* new PluginError({ message: `its options are invalid: ${issues.map(describeIssue).join("; ")}` })
    }
    const created = yield* Effect.tryPromise({
      try: async () => create(value),
      catch: (error) => new PluginError({ message: messageOf(error) }),
    })
    return isPlugin(created) ? created : inOrder(created)
  })
  return (options) => Layer.unwrap(make(options))
}
