import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { type Plugin, type Registrable, registering } from "./Registry.js"

export interface ResolvedVariable {
  readonly value: string
  /** It is resolved again after this long, and a new value counts as an edit. Default: never. */
  readonly ttlSeconds?: number | undefined
}

/** Answers `${scheme:reference}` in a config. Each value is a secret, and an error's message must hold none. */
export interface Variables extends Pick<Registrable, "apiVersion"> {
  /** Lower-case letters, digits and `-`. */
  readonly scheme: string
  readonly resolve: (reference: string) => Effect.Effect<ResolvedVariable, unknown>
}

export type AnyVariables = Variables & Registrable

export const Variables = {
  layer: <E, R>(build: Effect.Effect<Variables, E, R>): Plugin<E, Exclude<R, Scope.Scope>> =>
    registering(
      "variables",
      Effect.map(build, (variables) => ({ ...variables, name: variables.scheme })),
    ),
}

export interface VariablesDefinition extends Omit<Variables, "resolve"> {
  /** `signal` aborts when the answer is no longer wanted. */
  readonly resolve: (
    reference: string,
    options: { readonly signal: AbortSignal },
  ) => ResolvedVariable | Promise<ResolvedVariable>
}

/** A provider of variables written with Promises. */
export const defineVariables = ({ resolve, ...rest }: VariablesDefinition): Plugin =>
  Variables.layer(
    Effect.succeed<Variables>({
      ...rest,
      resolve: (reference) => Effect.promise(async (signal) => resolve(reference, { signal })),
    }),
  )
