import { asFailure } from "../data/client.js"
import { exactJson, isObject, membersOf, parseValue } from "../data/json.js"
import type { Shape } from "./shape.js"

/** What has been typed for a shape: a control's text, a list's items, or a group's members by name. */
export type FieldValue = string | Array<FieldValue> | Map<string, FieldValue> | undefined

export const textIn = (entry: FieldValue): string => (typeof entry === "string" ? entry : "")
export const itemsIn = (entry: FieldValue): Array<FieldValue> => (Array.isArray(entry) ? entry : [])
export const membersIn = (entry: FieldValue): Map<string, FieldValue> => (entry instanceof Map ? entry : new Map())

export const isBlank = (entry: FieldValue): boolean =>
  entry instanceof Map ? [...entry.values()].every(isBlank) : entry === undefined || entry.length === 0

/** The value that an entry stands for. A blank field is left out, so that the server's own default applies. If `strict`, a required list needs an item. */
export const valueOf = (shape: Shape, entry: FieldValue, label: string, strict: boolean): unknown => {
  switch (shape.kind) {
    case "group": {
      const entries = membersIn(entry)
      const given = shape.members.filter(
        ({ name, required, shape: { kind } }) =>
          !isBlank(entries.get(name)) || (required && (kind === "list" || kind === "group")),
      )
      const empty = given.find((each) => each.required && each.shape.kind === "list" && isBlank(entries.get(each.name)))
      if (empty && strict)
        throw new Error(`${empty.name} is required, and has no item. To send an empty list, use JSON.`)
      return Object.fromEntries(
        given.map((each) => [each.name, valueOf(each.shape, entries.get(each.name), each.name, strict)]),
      )
    }
    case "list":
      return itemsIn(entry)
        .filter((item) => shape.item.kind === "group" || !isBlank(item))
        .map((item) => valueOf(shape.item, item, label, strict))
    case "text":
      return textIn(entry)
    case "number":
      return /^-?\d{16,}$/.test(textIn(entry)) ? BigInt(textIn(entry)) : Number(textIn(entry))
    case "choice":
    case "json":
      try {
        return parseValue(textIn(entry))
      } catch (error) {
        throw new Error(`${label} is not valid JSON: ${asFailure(error).message}`, { cause: error })
      }
  }
}

/** What would have to be typed for a value. It throws if no control of the form can hold it. */
export const entryOf = (shape: Shape, value: unknown, label: string): FieldValue => {
  const text = exactJson.stringify(value)
  if (shape.kind === "json") return text
  if (shape.kind === "text" && typeof value === "string" && value !== "") return value
  if (shape.kind === "number" && ["number", "bigint"].includes(typeof value)) return text
  if (shape.kind === "choice" && shape.options.some((option) => exactJson.stringify(option) === text)) return text
  if (shape.kind === "list" && Array.isArray(value)) return value.map((item) => entryOf(shape.item, item, label))
  if (shape.kind !== "group" || !isObject(value))
    throw new Error(`The form cannot hold the value of ${label}. Run it from JSON.`)
  const shapes = new Map(shape.members.map((each) => [each.name, each.shape]))
  const entries = [...membersOf(value)].map(([name, member]): [string, FieldValue] => {
    const known = shapes.get(name)
    if (!known) throw new Error(`The form has no field ${name}. Run it from JSON.`)
    return [name, entryOf(known, member, name)]
  })
  return new Map(entries)
}
