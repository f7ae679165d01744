// A view's tools as adapters get them.
import { type Deferral, type Offering, toolNamedIn } from "../catalog/offering.js"
import type { Tool } from "../model/mcp.js"
import type { Narrowing, ToolHandle } from "../plugin/Adapter.js"
import { answerSearch, argumentsIn, noSuchTool } from "./deferredTools.js"
import type { ToolSource } from "./ToolSource.js"

type Handles = ReadonlyArray<ToolHandle>

/** Gives the handles of a view as it is now. They are the same array for as long as they are the same handles. */
export const makeHandles = (source: ToolSource): ((narrowing: Narrowing | undefined) => Handles) => {
  const [ofTool, ofOffering] = [new WeakMap<Tool, ToolHandle>(), new WeakMap<Offering, Handles>()]
  let last: Handles = []

  const handleOf = (definition: Tool): ToolHandle => {
    const handle: ToolHandle = ofTool.get(definition) ?? {
      name: definition.name,
      definition,
      call: (args = {}, options = {}) => source.call(definition, args, options),
      needsApproval: (args, options) => source.needsApproval(definition, args, options?.user),
      mayNeedApproval: () => source.mayNeedApproval(definition),
    }
    ofTool.set(definition, handle)
    return handle
  }

  /** Like any handle, these two go by the view as it is when they are called. */
  const standIns = (deferral: Deferral, listed: Handles, now: () => Offering): Handles => {
    const searching = (definition: Tool, whole: boolean): ToolHandle => ({
      name: definition.name,
      definition,
      call: (args) => answerSearch(source.search, whole ? now().tools : (now().deferral?.tools ?? []), args, whole),
    })
    const targetOf = (args: unknown) => {
      const tool = toolNamedIn(now(), args)
      return tool && { tool, arguments: argumentsIn(args) }
    }
    const calling: ToolHandle = {
      name: deferral.call.name,
      definition: deferral.call,
      targetOf,
      call: async (args, { approved, ...options } = {}) => {
        const target = targetOf(args)
        const isApproved = approved !== undefined && targetOf(approved)?.tool === target?.tool
        const passed = { ...options, unlisted: true, ...(isApproved && { approved: argumentsIn(approved) }) }
        if (target) return source.call(target.tool, target.arguments, passed)
        throw await noSuchTool(source, now(), args, options)
      },
      needsApproval: (args, options) => {
        const target = targetOf(args)
        return target !== undefined && source.needsApproval(target.tool, target.arguments, options?.user)
      },
    }
    const discovery = { listed, deferred: deferral.tools.map(handleOf), search: searching(deferral.discover, false) }
    return [{ ...searching(deferral.search, true), discovery }, calling]
  }

  return (narrowing) => {
    const offering = source.offering(narrowing)
    const known = ofOffering.get(offering)
    if (known) return known
    const listed = offering.listed.map(handleOf)
    const made = offering.deferral
      ? [...listed, ...standIns(offering.deferral, listed, () => source.offering(narrowing))]
      : listed
    const handles = made.length === last.length && made.every((handle, index) => handle === last[index]) ? last : made
    if (!narrowing) last = handles
    ofOffering.set(offering, handles)
    return handles
  }
}
