import type { Arguments } from "../../model/mcp.js"

/** What an expression can know of a call. */
export interface Facts {
  readonly args: Arguments
  readonly agent: string | undefined
  readonly tenant: string | undefined
  readonly user: string | undefined
  /** Its key in `mcpServers`. */
  readonly service: string
  /** The server's own name for the tool. */
  readonly tool: string
}

export const factNames: ReadonlyArray<keyof Facts> = ["args", "agent", "tenant", "user", "service", "tool"]

export interface Expression {
  /** The keys of `args` that it names. */
  readonly argumentNames: ReadonlyArray<string>
  /** The keys that it names in anything else, such as an object inside `args`. */
  readonly fieldNames: ReadonlyArray<string>
  /** Its value, or why it has none. */
  readonly test: (facts: Facts) => boolean | string
}
