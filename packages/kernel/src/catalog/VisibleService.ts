import type { DesiredService } from "../config/Desired.js"
import type { ToolFilter } from "../model/definition.js"
import { admits, isOpen } from "../model/filter.js"
import { identityOf } from "../model/json.js"
import type { Listing } from "../model/mcp.js"
import { localNameOf } from "../model/naming.js"

/** What a service last said that it has. It stays known while the service is down, so that no name moves. */
export interface Offer {
  readonly listing: Listing | undefined
  /** False while the service is unreachable or stopped. */
  readonly listed: boolean
}

/** A service as one view sees it. */
export interface VisibleService extends Offer {
  /** Its name in the view. */
  readonly name: string
  /** Its key in `mcpServers`. */
  readonly key: string
  readonly withheld: boolean
  readonly validateArguments: boolean
  /** What stands around a server's own name to make the view's. */
  readonly prefix: string
  readonly suffix: string
  /** A tool must pass the service's filter and one of the bindings'. */
  readonly filter: ToolFilter
  readonly bindings: ReadonlyArray<ToolFilter>
}

const prefixOf = ({ policy }: DesiredService, local: string): string =>
  policy.prefix === false ? "" : `${policy.prefix ?? local}_`

export const visibleToAgent = (
  service: DesiredService,
  name: string,
  bindings: ReadonlyArray<ToolFilter>,
  offer: Offer,
): VisibleService => {
  const { name: key, withheld, filter } = service
  const { validateArguments } = service.policy
  return {
    name,
    key,
    withheld,
    validateArguments,
    prefix: prefixOf(service, name),
    suffix: "",
    filter,
    bindings,
    ...offer,
  }
}

export const visibleToStore = (service: DesiredService, offer: Offer): VisibleService => {
  const visible = visibleToAgent(service, service.name, [{}], offer)
  if (service.owner === undefined) return visible
  return {
    ...visible,
    prefix: prefixOf(service, localNameOf(service.name, service.owner)),
    suffix: `by${service.owner}`,
  }
}

/** Text that is equal for services that give equal views. */
export const signatureOf = (services: ReadonlyArray<VisibleService>, maxNameLength: number): string =>
  JSON.stringify([
    maxNameLength,
    ...services.map(({ listing, ...rest }) => [listing && identityOf(listing), ...Object.values(rest)]),
  ])

const matchers = new WeakMap<ToolFilter, (tool: string) => boolean>()

const passes = (filter: ToolFilter, tool: string): boolean => {
  if (isOpen(filter)) return true
  const matches = matchers.get(filter) ?? admits(filter)
  matchers.set(filter, matches)
  return matches(tool)
}

/** A tool that is let through though an exclusion names it, by its name in the view and not by the server's own. */
export const missedByExclusion = (visible: VisibleService): string | undefined => {
  const globs = [visible.filter, ...visible.bindings].flatMap(({ excludeTools = [] }) => excludeTools)
  const prefixed = visible.prefix === "" ? [] : globs.filter((glob) => glob.startsWith(visible.prefix))
  if (prefixed.length === 0) return undefined
  const names = (visible.listing?.tools ?? []).map(({ name }) => name)
  const idle = prefixed.filter((glob) => !names.some(admits({ includeTools: [glob] })))
  const meant = admits({ includeTools: idle })
  return names.find((name) => meant(visible.prefix + name) && allows(visible, name))
}

/** Whether the view may use the tool that the server calls `tool`. */
export const allows = (visible: VisibleService, tool: string): boolean =>
  passes(visible.filter, tool) && visible.bindings.some((binding) => passes(binding, tool))
