import * as Schema from "effect/Schema"

/** An optional key with the text that editors show for it. */
export const key = <S extends Schema.Top>(schema: S, description: string): Schema.optionalKey<S["Rebuild"]> =>
  Schema.optionalKey(schema.annotate({ description }))

export const Positive = Schema.Finite.check(Schema.isGreaterThan(0))
