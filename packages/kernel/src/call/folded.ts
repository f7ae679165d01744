const NAMES_KEPT = 1000
const NAME_CHARS = 100

/** Calls bring the same few names again and again, and changing case is slow. */
const known = new Map<string, string>()

/** Equal for names that differ only in case, which some servers take for the same argument. */
export const folded = (name: string): string => {
  const remembered = known.get(name)
  if (remembered !== undefined) return remembered
  const result = name.toUpperCase().toLowerCase()
  if (known.size >= NAMES_KEPT) known.clear()
  if (name.length <= NAME_CHARS) known.set(name, result)
  return result
}
