import picomatch from "picomatch"
import type { ToolFilter } from "./terms.js"

const MAX_STARS = 4
const MAX_LENGTH = 256

// Tool names are not paths: a star crosses slashes and dots, and `!` or `(` mean themselves.
const globOptions = { bash: true, dot: true, nonegate: true, noextglob: true, windows: false }

export const anyOf = (globs: ReadonlyArray<string>): ((name: string) => boolean) => {
  if (globs.length === 0 || globs.includes("*")) return () => globs.length > 0
  const matches = picomatch(
    globs.map((glob) => glob.replace(/[()|+]/g, "\\$&")),
    globOptions,
  )
  return (name) => globs.includes(name) || matches(name)
}

export const admits = ({ includeTools, excludeTools }: ToolFilter): ((name: string) => boolean) => {
  const included = includeTools === undefined ? () => true : anyOf(includeTools)
  const excluded = anyOf(excludeTools ?? [])
  return (name) => included(name) && !excluded(name)
}

export const isOpen = (filter: ToolFilter): boolean =>
  filter.includeTools === undefined && (filter.excludeTools ?? []).length === 0

export const filterOf = ({ includeTools, excludeTools }: ToolFilter): ToolFilter => ({
  ...(includeTools && { includeTools }),
  ...(excludeTools && { excludeTools }),
})

/** Why a glob is refused. Matching time grows with the power of the number of stars. */
export const globProblem = (glob: string): string | undefined => {
  if (glob.length > MAX_LENGTH) return `is longer than ${MAX_LENGTH} characters`
  if (glob.split(/\*+/).length - 1 > MAX_STARS) return `has more than ${MAX_STARS} stars`
  if (glob.startsWith("!")) return 'starts with "!", which does not negate here: use excludeTools'
  return undefined
}
