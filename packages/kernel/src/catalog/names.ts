// Whether the names and globs in a service's terms take in a tool, a prompt or a resource.
import { anyOf } from "../model/filter.js"
import type { Terms, ToolFilter } from "../model/terms.js"
import { admitsUri } from "../model/uriFilter.js"
import type { VisibleService } from "./VisibleService.js"

type Globs = ReadonlyArray<string>
type Matcher = (name: string) => boolean

const matchers = new WeakMap<Globs, Matcher>()

const matches = (globs: Globs, name: string): boolean => {
  const matcher = matchers.get(globs) ?? anyOf(globs)
  matchers.set(globs, matcher)
  return matcher(name)
}

const unprefixed = new WeakMap<VisibleService, Map<Globs, Globs>>()

/** Of the globs that match no tool as they stand, those that begin with the service's prefix, without it. */
const meantWithoutPrefix = (visible: VisibleService, globs: Globs): Globs => {
  const known = unprefixed.get(visible) ?? new Map<Globs, Globs>()
  const isIdle = (glob: string): boolean => {
    const matcher = anyOf([glob])
    return !visible.listing?.tools.some(({ name }) => matcher(name))
  }
  const prefixes = [...new Set([visible.prefix, `${visible.key}_`])].filter(Boolean)
  const meant =
    known.get(globs) ??
    prefixes.flatMap((prefix) =>
      globs
        .filter((glob) => glob.startsWith(prefix) && glob !== prefix && isIdle(glob))
        .map((glob) => glob.slice(prefix.length)),
    )
  unprefixed.set(visible, known.set(globs, meant))
  return meant
}

/** Whether a restriction names a tool. It does so with the prefix too, since that slip must not widen access. */
export const covers = (visible: VisibleService, globs: Globs | undefined, tool: string): boolean =>
  globs !== undefined && (matches(globs, tool) || matches(meantWithoutPrefix(visible, globs), tool))

export const passes = (visible: VisibleService, { includeTools, excludeTools }: ToolFilter, tool: string): boolean =>
  (includeTools === undefined || matches(includeTools, tool)) && !covers(visible, excludeTools, tool)

/** It must pass the service's terms, and those of one binding. */
const admittedBy = ({ filter, bindings }: VisibleService, admits: (terms: Terms) => boolean): boolean =>
  admits(filter) && bindings.some(admits)

export const allowsName = (visible: VisibleService, tool: string): boolean =>
  admittedBy(visible, (terms) => passes(visible, terms, tool))

export const allowsPrompt = (visible: VisibleService, name: string): boolean =>
  admittedBy(
    visible,
    ({ includePrompts: include, excludePrompts: exclude }) =>
      (include === undefined || matches(include, name)) &&
      !(exclude && (matches(exclude, name) || matches(exclude, visible.prefix + name))),
  )

/** `uri` may be a template. */
export const allowsResource = (visible: VisibleService, uri: string): boolean =>
  admittedBy(visible, ({ includeResources, excludeResources }) => admitsUri(includeResources, excludeResources, uri))
