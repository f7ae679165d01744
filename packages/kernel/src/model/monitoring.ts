import type { Arguments, CallToolResult } from "./mcp.js"
import type { StoreError } from "./errors.js"

/** `toolError` is a result with `isError`; the codes are those of a call that rejected. */
export type CallOutcome = "ok" | "toolError" | "aborted" | StoreError["code"]

export interface CallRecord {
  /** When the call ended, in epoch milliseconds. */
  readonly time: number
  /** Absent for the store's own calls. */
  readonly agent?: string
  readonly service: string
  /** The server's own name for the tool. */
  readonly tool: string
  readonly durationMs: number
  readonly outcome: CallOutcome
  readonly error?: string
  /** Present only with `monitoring.recordPayloads`. */
  readonly arguments?: Arguments
  readonly result?: CallToolResult
}

export interface Alert {
  /** The same for an alert's firing and its resolution. */
  readonly id: string
  readonly rule: string
  readonly status: "firing" | "resolved"
  readonly severity: "warning" | "critical"
  readonly message: string
  readonly service?: string
  /** When it began to fire, in epoch milliseconds. */
  readonly since: number
}
