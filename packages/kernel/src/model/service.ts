import type { Diagnostic } from "./diagnostic.js"
import type { Monitoring } from "./settings.js"

export const serviceStates = [
  "initializing",
  "healthy",
  "warning",
  "reconnecting",
  "unreachable",
  "disconnecting",
  "disconnected",
] as const

export type ServiceState = (typeof serviceStates)[number]

/** Why a service is not running. None of these is retried on a timer. */
export type StopReason =
  | "disabled"
  | "stopped"
  | "misconfigured"
  | "needs-login"
  | "gave-up"
  | "lazy"
  | "idle"
  | "removed"
  | "closed"

/** `previous-definition`: the latest definition failed, and the one before it still serves. */
export type StateReason = StopReason | "previous-definition"

export interface ServiceInfo {
  /** Its name in this view. */
  readonly name: string
  /** Its key in `mcpServers`. */
  readonly key: string
  readonly state: ServiceState
  readonly transport: string
  readonly toolCount: number
  readonly required: boolean
  /** When it entered this state, in epoch milliseconds. */
  readonly since: number
  readonly reason?: StateReason
  readonly error?: string
  readonly description?: string
  readonly owner?: string
  /** When it will next try to connect, in epoch milliseconds. */
  readonly nextAttemptAt?: number
  readonly pid?: number
  readonly protocolVersion?: string
  readonly server?: { readonly name: string; readonly version: string }
  readonly instructions?: string
  /** In the store's view, those of its per-agent instances too. */
  readonly activeCalls: number
  /** The end of a local server's stderr, with secrets masked. */
  readonly stderr?: string
  /** The per-agent instances of a service with `isolation: "agent"`. Only the store's view has them. */
  readonly instances?: ReadonlyArray<
    { readonly agent: string } & Pick<
      ServiceInfo,
      "state" | "since" | "activeCalls" | "reason" | "pid" | "protocolVersion"
    >
  >
}

export interface StoreStatus {
  /** The config file, or the name of another source. */
  readonly config: string
  /** The revision that is being served. */
  readonly acceptedRevision: string
  /** The revision last read. When it is not the accepted one, the diagnostics say why. */
  readonly attemptedRevision: string
  /** In epoch milliseconds. */
  readonly acceptedAt: number
  readonly diagnostics: ReadonlyArray<Diagnostic>
  /** False while a required service is down. */
  readonly ready: boolean
  readonly readOnly: boolean
  readonly monitoring: Monitoring
  readonly services: ReadonlyArray<ServiceInfo>
}

/** A service as a client offers it. */
export interface BindingInfo {
  /** The local name. */
  readonly name: string
  readonly service: string
  readonly includeTools?: ReadonlyArray<string>
  readonly excludeTools?: ReadonlyArray<string>
}

export interface ClientInfo {
  readonly name: string
  readonly services: ReadonlyArray<BindingInfo>
}

export interface AgentInfo {
  readonly id: string
  readonly clients: ReadonlyArray<string>
  readonly services: ReadonlyArray<{ readonly name: string; readonly service: string }>
}
