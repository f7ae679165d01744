import { PluginError } from "../model/errors.js"
import type { Arguments, CallOptions, CallToolResult, Tool } from "../model/mcp.js"
import { didYouMean, quote } from "../model/suggest.js"
import type { Adapted, Adapter, AdapterContext, AnyAdapter, LiveView, ToolHandle } from "../plugin/Adapter.js"

/** Where an adapter's tools come from. For a tenant it outlives any one store. */
export interface ToolSource extends AdapterContext {
  /** The same array until the view changes. */
  readonly tools: () => ReadonlyArray<Tool>
  readonly call: (tool: Tool, args: Arguments, options: CallOptions) => Promise<CallToolResult>
  readonly needsApproval: (tool: Tool, args: Arguments, user: string | undefined) => boolean
  readonly mayNeedApproval: (tool: Tool) => boolean
  /** Calls `listener` when the tools may have changed. */
  readonly subscribe: (listener: () => void) => () => void
  readonly adapters: () => ReadonlyArray<AnyAdapter>
}

export interface Adapt {
  /** The context's tools in a framework's own kind. */
  <Out, Options, Members extends object>(
    adapter: Adapter<string, Out, Options, Members>,
    options?: NoInfer<Options>,
  ): Adapted<Out, Members>
  /** The same, through a registered adapter's name. */
  (name: string, options?: unknown): Adapted<unknown>
}

export const makeAdapt = (source: ToolSource): Adapt => {
  const handles = new WeakMap<Tool, ToolHandle>()
  let last: { readonly tools: ReadonlyArray<Tool>; readonly handles: ReadonlyArray<ToolHandle> } | undefined

  const handleOf = (definition: Tool): ToolHandle => {
    const handle: ToolHandle = handles.get(definition) ?? {
      name: definition.name,
      definition,
      call: (args = {}, options = {}) => source.call(definition, args, options),
      needsApproval: (args, options) => source.needsApproval(definition, args, options?.user),
      mayNeedApproval: () => source.mayNeedApproval(definition),
    }
    handles.set(definition, handle)
    return handle
  }

  const current = (): ReadonlyArray<ToolHandle> => {
    const tools = source.tools()
    if (last?.tools === tools) return last.handles
    const before = last?.handles
    const unchanged =
      before?.length === tools.length && tools.every((tool, index) => tool === before[index]?.definition)
    last = { tools, handles: unchanged ? before : tools.map(handleOf) }
    return last.handles
  }

  const subscribe = (listener: () => void): (() => void) => {
    let seen = current()
    return source.subscribe(() => {
      if (seen === current()) return
      seen = current()
      try {
        listener()
      } catch (error) {
        source.warn(`An adapter's listener threw: ${String(error)}`)
      }
    })
  }

  const named = (name: string): AnyAdapter => {
    const found = source.adapters().find((adapter) => adapter.name === name)
    if (found) return found
    const advice = didYouMean(
      name,
      source.adapters().map((adapter) => adapter.name),
    )
    throw new PluginError({
      message: `There is no adapter ${quote(name)}. Pass the adapter itself, or list it in plugins.${advice}`,
    })
  }

  function adapt<Out, Options, Members extends object>(
    adapter: Adapter<string, Out, Options, Members>,
    options?: Options,
  ): Adapted<Out, Members>
  function adapt(name: string, options?: unknown): Adapted<unknown>
  function adapt(given: AnyAdapter | string, options?: unknown): Adapted<unknown> {
    const adapter = typeof given === "string" ? named(given) : given
    const context = { warn: source.warn }
    const view: LiveView<unknown> = {
      handles: current,
      subscribe,
      list: () => adapter.convert(current(), options, context),
    }
    return { ...adapter.members?.(view, options, context), listTools: view.list }
  }
  return adapt
}
