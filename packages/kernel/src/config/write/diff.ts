import { isList, isPlainObject, own, type Path, sameValue } from "../../model/json.js"
import type { Edit } from "../../plugin/ConfigFormat.js"

const diffLists = (before: ReadonlyArray<unknown>, after: ReadonlyArray<unknown>, path: Path): Array<Edit> => {
  if (before.length === after.length) return after.flatMap((item, index) => diff(before[index], item, [...path, index]))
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
