import { distance } from "fastest-levenshtein"

const loose = (name: string): string => name.toLowerCase().replace(/[-_]/g, "")

/** The candidate that `name` was probably meant to be. */
export const nearest = (name: string, candidates: Iterable<string>): string | undefined => {
  const typed = loose(name)
  let best: string | undefined
  let allowed = typed.length < 5 ? 1 : 2
  for (const candidate of candidates) {
    const known = loose(candidate)
    if (Math.abs(known.length - typed.length) > allowed) continue
    const edits = distance(typed, known)
    if (edits > allowed) continue
    if (edits === 0) return candidate
    best = candidate
    allowed = edits - 1
  }
  return best
}

/** A sentence to append to a message, or nothing. */
export const didYouMean = (name: string, candidates: Iterable<string>): string => {
  const match = nearest(name, candidates)
  return match === undefined ? "" : ` Did you mean ${quote(match)}?`
}

/** A user's name for something, made safe to put in a message. */
export const quote = (name: string): string => JSON.stringify(name.length > 200 ? `${name.slice(0, 200)}…` : name)
