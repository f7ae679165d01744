import type { ToolAddress } from "../call/lookups.js"
import type { Offering } from "../catalog/offering.js"
import type { Arguments, CallOptions, CallToolResult, RelayOptions, Tool } from "../model/mcp.js"
import type { AdapterContext, AnyAdapter, Narrowing } from "../plugin/Adapter.js"

export type SearchTools = (query: string, limit: number) => Promise<ReadonlyArray<Tool>>

/** Where an adapter's tools come from. For a tenant it outlives any one store. */
export interface ToolSource extends AdapterContext {
  /** The same object until the view changes. */
  readonly offering: (narrowing: Narrowing | undefined) => Offering
  readonly search: SearchTools
  readonly call: (tool: ToolAddress, args: Arguments, options: CallOptions & RelayOptions) => Promise<CallToolResult>
  readonly needsApproval: (tool: Tool, args: Arguments, user: string | undefined) => boolean
  readonly mayNeedApproval: (tool: Tool) => boolean
  /** Calls `listener` when the tools may have changed. */
  readonly subscribe: (listener: () => void) => () => void
  readonly adapters: () => ReadonlyArray<AnyAdapter>
}
