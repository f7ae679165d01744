import { visibleToAgent } from "../catalog/VisibleService.js"
import { makeView } from "../catalog/View.js"
import type { Desired, DesiredAgent } from "../config/Desired.js"
import type { AgentChange } from "../model/events.js"
import type { Listing } from "../model/mcp.js"

/** The tools that an agent gains and loses, by their names in its view. */
export interface ToolChange {
  readonly gains: ReadonlyArray<string>
  readonly loses: ReadonlyArray<string>
  /** The changed services whose tools are not cached, by local name. */
  readonly unknown: ReadonlyArray<string>
}

/** One side of a plan, with the tool lists that are known for it. */
export interface Listed {
  readonly desired: Desired
  readonly listings: ReadonlyMap<string, Listing>
}

/** Makes a lookup from an agent to its tools' names, keyed by what each name stands for. */
const toolsIn = ({ desired, listings }: Listed): ((id: string) => ReadonlyMap<string, string>) => {
  // Agents that hold the same clients share one map of grants.
  const known = new Map<DesiredAgent["grants"] | undefined, ReadonlyMap<string, string>>()
  return (id) => {
    const grants = desired.agents.get(id)?.grants
    const same = known.get(grants)
    if (same) return same
    const visible = [...(grants ?? [])].flatMap(([name, { service: key, filters }]) => {
      const service = desired.services.get(key)
      return service
        ? [visibleToAgent(service, name, filters, { listing: listings.get(key), listed: !service.disabled })]
        : []
    })
    const { listed } = makeView(visible, desired.settings.maxToolNameLength, () => undefined).toolDirectory()
    const tools = new Map(listed.map(({ name, service }) => [`${grants?.get(service)?.service}\0${name}`, name]))
    known.set(grants, tools)
    return tools
  }
}

/** Makes a function that spells out one agent's change in tools, or gives nothing if none of its lists is known. */
export const toolChanges = (before: Listed, after: Listed): ((change: AgentChange) => ToolChange | undefined) => {
  const [had, has] = [toolsIn(before), toolsIn(after)]
  const onlyIn = (these: ReadonlyMap<string, string>, those: ReadonlyMap<string, string>): Array<string> =>
    [...these].flatMap(([identity, name]) => (those.has(identity) ? [] : [name]))
  return ({ id, gains, loses, filters }) => {
    const uncached = ({ desired, listings }: Listed, names: ReadonlyArray<string>): Array<string> =>
      names.filter((name) => !listings.has(desired.agents.get(id)?.grants.get(name)?.service ?? ""))
    const unknown = [...uncached(after, [...gains, ...filters]), ...uncached(before, loses)]
    if (unknown.length === gains.length + loses.length + filters.length) return undefined
    return { gains: onlyIn(has(id), had(id)), loses: onlyIn(had(id), has(id)), unknown: [...new Set(unknown)] }
  }
}
