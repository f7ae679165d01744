import { own, type PlainObject, sameValue } from "../../model/json.js"

const known = new WeakMap<PlainObject, { readonly before: PlainObject; readonly keys: ReadonlyArray<string> }>()

/**
 * The keys whose values differ between two maps of a document: those of `after` in its order, and then those that it
 * lacks. Each step of a write asks this of the same thousands of agents, and documents never change, so it is kept.
 */
export const changedKeys = (before: PlainObject, after: PlainObject): ReadonlyArray<string> => {
  if (before === after) return []
  const last = known.get(after)
  if (last?.before === before) return last.keys
  const [old, now] = [Object.keys(before), Object.keys(after)]
  const keys = [
    ...now.filter((key, at) => !sameValue(key === old[at] ? before[key] : own(before, key), after[key])),
    ...old.filter((key, at) => key !== now[at] && !Object.hasOwn(after, key) && before[key] !== undefined),
  ]
  known.set(after, { before, keys })
  return keys
}
