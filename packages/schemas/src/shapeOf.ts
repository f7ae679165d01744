import * as Schema from "effect/Schema"

export const { Boolean: Flag, Finite: Count, String: Text, optionalKey: maybe, Array: List } = Schema

export const Time = Count.annotate({ description: "In epoch milliseconds." })
export const AnyObject = Schema.Record(Text, Schema.Unknown)

type FieldsOf<A> = { readonly [Key in keyof Required<A>]: Schema.Top & { readonly Type: A[Key] } }

/** The schema of one of the kernel's types. The compiler holds it to having each of that type's keys. */
export const shapeOf =
  <A>(identifier: string) =>
  <const Fields extends FieldsOf<A>>(fields: Fields): Schema.Struct<Fields> =>
    Schema.Struct(fields).annotate({ identifier })
