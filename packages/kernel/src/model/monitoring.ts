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

export interface CallFilter {
  readonly agent?: string
  readonly service?: string
  readonly tool?: string
  readonly outcome?: CallOutcome
  /** In epoch milliseconds. */
  readonly since?: number
  /** The most records to give, newest first. */
  readonly limit?: number
}

export interface Stats {
  readonly calls: number
  readonly errors: number
}

/** Who is asking. An agent may learn only of its own calls, and of its services under their local names. */
export interface Viewer {
  readonly agent: string | undefined
  /** From each visible service's key to its name in the view. */
  readonly services: ReadonlyMap<string, string>
}

/** The reads that monitors answer for contexts and the REST API. */
export interface MonitorQueries {
  readonly getStats: (viewer: Viewer) => Promise<Stats>
  readonly listCalls: (viewer: Viewer, filter: CallFilter) => Promise<ReadonlyArray<CallRecord>>
  readonly listAlerts: (viewer: Viewer) => Promise<ReadonlyArray<Alert>>
}
