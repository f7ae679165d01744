import { canonicalText, isList, isPlainObject, own, type Path, sameValue } from "../../model/json.js"
import type { Edit } from "../../plugin/ConfigFormat.js"

/**
 * Whether each item is the one that stood at its place, so that a comment there is still about it. Another name in a
 * list of names is another grant, while an argument or a rule can be edited.
 */
const keepPlaces = (before: ReadonlyArray<unknown>, after: ReadonlyArray<unknown>, path: Path): boolean => {
  if (before.length !== after.length) return false
  const changed = after.flatMap((item, at) => (sameValue(before[at], item) ? [] : [at]))
  const gone = new Set(changed.map((at) => canonicalText(before[at])))
  const isEditable = (item: unknown): boolean =>
    typeof item !== "string" || path.at(-1) === "args" || path.at(-1) === "command"
  return changed.every((at) => isEditable(before[at]) && !gone.has(canonicalText(after[at])))
}

const diffLists = (before: ReadonlyArray<unknown>, after: ReadonlyArray<unknown>, path: Path): Array<Edit> => {
  if (keepPlaces(before, after, path))
    return after.flatMap((item, index) => diff(before[index], item, [...path, index]))
  const removals: Array<Edit> = []
  let kept = 0
  for (const [index, item] of before.entries()) {
    if (kept < after.length && sameValue(item, after[kept])) kept++
    else removals.push({ op: "remove", path: [...path, index] })
  }
  return [...after.slice(kept).map((value): Edit => ({ op: "append", path, value })), ...removals.toReversed()]
}

/** The smallest edits that turn one document into another, so that the text around them is left alone. */
export const diff = (before: unknown, after: unknown, path: Path = []): Array<Edit> => {
  if (before === after) return []
  if (isList(before) && isList(after)) return diffLists(before, after, path)
  if (!isPlainObject(before) || !isPlainObject(after)) {
    return sameValue(before, after) ? [] : [{ op: "set", path, value: after }]
  }
  const changes = Object.entries(after).flatMap(([key, value]): Array<Edit> => {
    const old = own(before, key)
    if (value === undefined || value === old) return []
    return old === undefined ? [{ op: "set", path: [...path, key], value }] : diff(old, value, [...path, key])
  })
  const gone = Object.keys(before).filter((key) => own(after, key) === undefined)
  return [...changes, ...gone.map((key): Edit => ({ op: "remove", path: [...path, key] }))]
}
