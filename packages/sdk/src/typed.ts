// What the declarations that `mcpstore types` writes hook into. Without them, every context is a plain `Context`.
import type { CallOptions, CallToolResult } from "@mcpstore/kernel"
import type { Context } from "./Context.js"

/** By agent, and then by tool: `{ arguments, structuredContent? }`. */
// oxlint-disable-next-line typescript/no-empty-object-type -- it is there to be augmented
export interface AgentTools {}

/** The same for the store's own context. */
// oxlint-disable-next-line typescript/no-empty-object-type -- it is there to be augmented
export interface StoreTools {}

type ArgumentsOf<Tool> = Tool extends { readonly arguments: infer Args } ? Args : never

/** The arguments may be left out if none is required. */
type Rest<Args> =
  Partial<Args> extends Args ? [args?: Args, options?: CallOptions] : [args: Args, options?: CallOptions]

/** A result with `isError` may lack its structure. */
type ResultOf<Tool> = Tool extends { readonly structuredContent: infer Structure }
  ? { [Key in keyof CallToolResult as Exclude<Key, "structuredContent">]: CallToolResult[Key] } & {
      structuredContent?: Structure
    }
  : CallToolResult

interface TypedContext<Tools> extends Omit<Context, "callTool" | "useTool"> {
  /** A name that is known only at run time is not checked. */
  callTool<Name extends string>(
    name: string extends Name ? Name : never,
    args?: object,
    options?: CallOptions,
  ): Promise<CallToolResult>
  callTool<Name extends keyof Tools>(
    name: Name,
    ...rest: Rest<ArgumentsOf<Tools[Name]>>
  ): Promise<ResultOf<Tools[Name]>>
  useTool: this["callTool"]
}

export type StoreContext = [keyof StoreTools] extends [never] ? Context : TypedContext<StoreTools>

export type AgentContext<Id extends keyof AgentTools> = TypedContext<AgentTools[Id]>
