import { asFailure } from "../data/client.js"
import { parseValue } from "../data/json.js"
import type { Shape } from "./shape.js"

/** What has been typed for a shape: a control's text, a list's items, or a group's members by name. */
export type FieldValue = string | Array<FieldValue> | Map<string, FieldValue> | undefined

export const textIn = (entry: FieldValue): string => (typeof entry === "string" ? entry : "")
export const itemsIn = (entry: FieldValue): Array<FieldValue> => (Array.isArray(entry) ? entry : [])
export const membersIn = (entry: FieldValue): Map<string, FieldValue> => (entry instanceof Map ? entry : new Map())

export const isBlank = (entry: FieldValue): boolean =>
  entry instanceof Map ? [...entry.values()].every(isBlank) : entry === undefined || entry.length === 0

/** The value that an entry stands for. A blank field is left out, so that the server's own default applies. */
export const valueOf = (shape: Shape, entry: FieldValue, label: string): unknown => {
  switch (shape.kind) {
    case "group": {
      const entries = membersIn(entry)
      const given = shape.members.filter(
        ({ name, required, shape: { kind } }) =>
          !isBlank(entries.get(name)) || (required && (kind === "list" || kind === "group")),
      )
      return Object.fromEntries(
        given.map((each) => [each.name, valueOf(each.shape, entries.get(each.name), each.name)]),
      )
    }
    case "list":
      return itemsIn(entry)
        .filter((item) => shape.item.kind === "group" || !isBlank(item))
        .map((item) => valueOf(shape.item, item, label))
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
