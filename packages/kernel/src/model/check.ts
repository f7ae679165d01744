import type { StandardSchemaV1 } from "@standard-schema/spec"
import * as Schema from "effect/Schema"
import { messageOf } from "./errors.js"
import type { Path } from "./json.js"

/** An Effect schema, or any Standard Schema such as Zod's. It must check synchronously. */
export type OptionsSchema<A> = Schema.Decoder<A> | StandardSchemaV1<unknown, A>

export interface Issue {
  readonly path: Path
  readonly message: string
}

export type Checked<A> =
  | { readonly value: A; readonly issues?: undefined }
  | { readonly value?: undefined; readonly issues: ReadonlyArray<Issue> }

/** Making an Effect schema a standard one costs more than a check with it. */
const standards = new WeakMap<object, StandardSchemaV1>()

const standardOf = <A>(schema: OptionsSchema<A>): StandardSchemaV1<unknown, A> => {
  if ("~standard" in schema) return schema
  const standard = standards.get(schema) ?? Schema.toStandardSchemaV1(schema)
  standards.set(schema, standard)
  return standard as StandardSchemaV1<unknown, A>
}

const segment = (part: PropertyKey | StandardSchemaV1.PathSegment): string | number => {
  const name = typeof part === "object" ? part.key : part
  return typeof name === "symbol" ? String(name) : name
}

/** Decodes `input`, or lists everything that is wrong with it. */
export const check = <A>(schema: OptionsSchema<A>, input: unknown): Checked<A> => {
  try {
    const result = standardOf(schema)["~standard"].validate(input)
    if (result instanceof Promise) {
      result.catch(() => undefined)
      return { issues: [{ path: [], message: "its schema is asynchronous, which a config check cannot be" }] }
    }
    if (result.issues === undefined) return { value: result.value }
    return { issues: result.issues.map(({ path, message }) => ({ path: (path ?? []).map(segment), message })) }
  } catch (error) {
    return { issues: [{ path: [], message: `its schema threw: ${messageOf(error)}` }] }
  }
}

export const describeIssue = ({ path, message }: Issue): string =>
  path.length === 0 ? message : `${path.join(".")}: ${message}`
