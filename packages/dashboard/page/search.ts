/** A test for whether some texts hold every word of a search, in any case and order. */
export const matcher = (search = ""): ((...texts: ReadonlyArray<string | undefined>) => boolean) => {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean)
  return (...texts) => {
    if (words.length === 0) return true
    const all = texts.join(" ").toLowerCase()
    return words.every((word) => all.includes(word))
  }
}
