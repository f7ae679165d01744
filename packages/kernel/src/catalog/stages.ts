// What a server's list passes through on its way into a view. `Directory` then gives the survivors their names.
import type * as Mcp from "@modelcontextprotocol/client"
import { emptyListing, type Listing } from "../model/mcp.js"
import { allows, type VisibleService } from "./VisibleService.js"

export interface Staged<Item> {
  /** As the server listed it. A call goes by this name. */
  readonly raw: Item
  /** As the view shows it, but for the prefix. It is `raw` itself unless a stage changed it. */
  readonly shown: Item
}

/** Gives the tool, a changed copy of it, or nothing to hide it. */
type ToolStage = (tool: Staged<Mcp.Tool>, visible: VisibleService) => Mcp.Tool | undefined

const filters: ToolStage = ({ raw, shown }, visible) => (allows(visible, raw.name) ? shown : undefined)

const toolStages: ReadonlyArray<ToolStage> = [filters]

export const listingOf = ({ withheld, listing }: VisibleService): Listing =>
  withheld ? emptyListing : (listing ?? emptyListing)

const staged = new WeakMap<VisibleService, ReadonlyMap<string, Staged<Mcp.Tool>>>()

/** The tools that a view has of one service, by the server's own names. */
export const toolsOf = (visible: VisibleService): ReadonlyMap<string, Staged<Mcp.Tool>> => {
  const known = staged.get(visible)
  if (known) return known
  const tools = new Map<string, Staged<Mcp.Tool>>()
  for (const raw of listingOf(visible).tools) {
    const shown = toolStages.reduce<Mcp.Tool | undefined>(
      (tool, stage) => tool && stage({ raw, shown: tool }, visible),
      raw,
    )
    if (shown) tools.set(raw.name, { raw, shown })
  }
  staged.set(visible, tools)
  return tools
}
