// Globs on URIs. Only `*` is special in them, since `?`, `[` and `{` are ordinary in a URI or a template.
import { unescape } from "node:querystring"

const matches = (glob: string, text: string): boolean => {
  const [first = "", ...rest] = glob.split("*")
  const last = rest.pop()
  if (last === undefined) return text === first
  if (!text.startsWith(first)) return false
  let position = first.length
  for (const part of rest) {
    const found = text.indexOf(part, position)
    if (found < 0) return false
    position = found + part.length
  }
  return text.length - last.length >= position && text.endsWith(last)
}

/** As a server may read it: a URL parser drops tabs and line breaks, and the server then decodes. */
const decoded = (uri: string): string => unescape(uri.trim().replace(/[\t\r\n]/g, "")).replaceAll("\\", "/")

const CLIMBS = /(?:^|[/:=])\.\.(?:[/?#]|$)/

/** One form for the spellings that a server is likely to take as the same resource. */
const folded = (uri: string): string => {
  const plain = decoded(uri).normalize().toLowerCase()
  return unescape(URL.canParse(plain) ? new URL(plain).href : plain).replace(/\/{2,}/g, "/")
}

const withoutTail = (uri: string): string => (uri.split(/[?#]/, 1)[0] ?? "").replace(/\/$/, "")

const isExcluded = (globs: ReadonlyArray<string>, uri: string): boolean => {
  const spellings = [folded(uri), withoutTail(folded(uri))]
  return globs.some((glob) => matches(glob, uri) || spellings.some((spelling) => matches(folded(glob), spelling)))
}

/** An inclusion goes by the exact text, and an exclusion covers other spellings too. Neither admits a `..`. */
export const admitsUri = (
  include: ReadonlyArray<string> | undefined,
  exclude: ReadonlyArray<string> | undefined,
  uri: string,
): boolean => {
  const includes = (glob: string): boolean =>
    glob === "*" || glob === uri || (matches(glob, uri) && !CLIMBS.test(decoded(uri)))
  const excluded =
    exclude !== undefined && exclude.length > 0 && (CLIMBS.test(decoded(uri)) || isExcluded(exclude, uri))
  return (include?.some(includes) ?? true) && !excluded
}
