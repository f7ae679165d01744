// The REST API as types. The server's handlers satisfy `Api`, and the page's requests go by it.
// Times are epoch milliseconds. Requests carry `Authorization: Bearer <token>`. A failure is a `Problem`.
import type * as K from "@mcpstore/kernel"

export type {
  AgentInfo,
  Alert,
  CallFilter,
  CallOutcome,
  CallRecord,
  CallToolResult,
  ClientInfo,
  Diagnostic,
  Figures,
  Plan,
  ServerUsage,
  ServiceInfo,
  ServiceState,
  StateRecord,
  Stats,
  StatsFilter,
  StoreEvent,
  StoreStatus,
  Tool,
} from "@mcpstore/kernel"

/** An RFC 9457 problem document. */
export interface Problem {
  readonly type: string
  readonly title: string
  readonly status: number
  /** What happened and what to do, for people. */
  readonly detail: string
  /** A store error's code, or one of the server's own such as `Unauthorized`, `BadRequest` or `PreconditionFailed`. */
  readonly code: string
  readonly service?: string
  readonly diagnostics?: ReadonlyArray<K.Diagnostic>
}

/** The three documents as data, with literal secrets masked. A mask that is written back keeps its secret. */
export interface Config {
  readonly mcpServers: Readonly<Record<string, unknown>>
  /** A write that leaves out one of these three leaves that part as it is. */
  readonly mcpstore?: K.PlainObject
  readonly clients?: K.PlainObject
  readonly agents?: K.PlainObject
}

export interface ConfigPlan extends K.Plan {
  /** The warnings that the config would have. A new error is a 422 instead. */
  readonly diagnostics: ReadonlyArray<K.Diagnostic>
}

export interface ServiceWithAgents extends K.ServiceInfo {
  /** The agents that have it in their view. */
  readonly agents: ReadonlyArray<string>
}

export interface RealtimeStatus extends K.StoreStatus {
  readonly time: number
  readonly version: string
  readonly startedAt: number
  readonly services: ReadonlyArray<ServiceWithAgents>
  readonly agentCount: number
  readonly toolCount: number
  readonly activeCalls: number
  /** Those that are firing. */
  readonly alerts: ReadonlyArray<K.Alert>
  /** The last five minutes. */
  readonly recent: K.Figures
}

export interface AgentSummary extends K.AgentInfo, K.Figures {
  readonly toolCount: number
  /** The local names of its services that are failing. */
  readonly servicesDown: ReadonlyArray<string>
}

export interface Timeline {
  readonly service: string
  readonly state: K.ServiceState
  /** Oldest first. The first may be from before `since`. Failed retries of an unreachable service are left out. */
  readonly changes: ReadonlyArray<K.StateRecord>
}

export interface HostUsage {
  readonly platform: string
  readonly cpus: number
  /** Over 1, 5 and 15 minutes. */
  readonly loadAverage: ReadonlyArray<number>
  readonly totalMemoryBytes: number
  readonly freeMemoryBytes: number
  readonly uptimeSeconds: number
  /** Of the disk that holds the config. */
  readonly disk?: { readonly totalBytes: number; readonly freeBytes: number }
}

export interface DaemonUsage {
  readonly pid: number
  readonly node: string
  readonly uptimeSeconds: number
  readonly cpuPercent: number
  readonly memoryBytes: number
  readonly heapUsedBytes: number
}

export interface Connections {
  /** Open connections to servers. `agent` marks an agent's own instance. */
  readonly services: ReadonlyArray<
    Pick<K.ServiceInfo, "name" | "transport" | "state" | "since" | "activeCalls" | "pid" | "protocolVersion"> & {
      readonly agent?: string | undefined
    }
  >
  readonly gatewaySessions: ReadonlyArray<{
    readonly agent?: string | undefined
    readonly client?: string | undefined
    readonly since: number
    readonly lastUsed: number
  }>
  readonly eventStreams: number
  readonly activeCalls: number
}

export interface NetworkStep {
  readonly step: "dns" | "connect" | "tls" | "handshake"
  readonly ok: boolean
  readonly durationMs: number
  /** What was found, or why it failed. */
  readonly detail: string
}

/** A local server has only the handshake. The steps end at the first that fails. */
export interface NetworkCheck {
  readonly service: string
  readonly ok: boolean
  readonly steps: ReadonlyArray<NetworkStep>
}

type Rates = Pick<K.Figures, "calls" | "errors" | "errorRate">
type Timing = { readonly timeoutMs?: number }

/** What one view can see and do: the store's under `/api`, and an agent's under `/api/agents/{id}`. */
export interface ViewApi {
  "GET /services": { reply: ReadonlyArray<K.ServiceInfo> }
  "POST /services": { query: { readonly replace?: boolean }; body: unknown; reply: ReadonlyArray<K.ServiceInfo> }
  "GET /services/{name}": { reply: K.ServiceInfo }
  "PUT /services/{name}": { body: K.PlainObject; reply: K.ServiceInfo }
  "PATCH /services/{name}": { body: K.PlainObject; reply: K.ServiceInfo }
  "DELETE /services/{name}": { reply: void }
  "POST /services/{name}/restart": { reply: K.ServiceInfo }
  "POST /services/{name}/stop": { reply: K.ServiceInfo }
  /** Runs a health probe now. */
  "POST /services/{name}/check": { reply: K.ServiceInfo }
  "POST /services/{name}/refresh": { reply: K.ServiceInfo }
  "GET /services/{name}/wait": { query: Timing & { readonly state?: K.ServiceState }; reply: K.ServiceInfo }
  "POST /services/{name}/login": { body: { readonly redirectUri: string }; reply: { readonly url?: string } }
  "POST /services/{name}/login/finish": { body: { readonly callbackUrl: string }; reply: K.ServiceInfo }
  "POST /services/{name}/logout": { reply: K.ServiceInfo }
  "POST /check": { reply: ReadonlyArray<K.ServiceInfo> }
  "POST /refresh": { reply: ReadonlyArray<K.ServiceInfo> }
  "POST /reset": { reply: void }
  "GET /ready": { query: Timing; reply: ReadonlyArray<K.ServiceInfo> }
  "GET /tools": { reply: ReadonlyArray<K.Tool> }
  /** A result with `isError` is a 200 too. */
  "POST /tools/{name}/call": { query: Timing; body: K.Arguments; reply: K.CallToolResult }
  "GET /resources": { reply: ReadonlyArray<K.Resource> }
  "GET /resources/templates": { reply: ReadonlyArray<K.ResourceTemplate> }
  "GET /resources/read": {
    query: Timing & { readonly uri: string; readonly service?: string }
    reply: K.ReadResourceResult
  }
  "GET /prompts": { reply: ReadonlyArray<K.Prompt> }
  "POST /prompts/{name}/get": { query: Timing; body: Readonly<Record<string, string>>; reply: K.GetPromptResult }
  "GET /stats": { query: K.StatsFilter; reply: K.Stats }
  /** Newest first. */
  "GET /calls": { query: K.CallFilter; reply: ReadonlyArray<K.CallRecord> }
  /** Those that are firing, and then those that resolved lately. */
  "GET /alerts": { reply: ReadonlyArray<K.Alert> }
}

export interface StoreApi {
  "GET /api/status": { reply: K.StoreStatus }
  "POST /api/reload": { reply: K.StoreStatus }
  "POST /api/services/{name}/network": { reply: NetworkCheck }
  "GET /api/agents": { reply: ReadonlyArray<K.AgentInfo> }
  "GET /api/agents/{id}": { reply: K.AgentInfo }
  "PUT /api/agents/{id}": { body: { readonly clients: ReadonlyArray<string> }; reply: K.AgentInfo }
  "DELETE /api/agents/{id}": { reply: void }
  "GET /api/agents/{id}/config": { reply: K.ShownConfig }
  "POST /api/agents/{id}/grants": { body: K.GrantOptions & { readonly service: string }; reply: K.AgentInfo }
  "DELETE /api/agents/{id}/grants/{name}": { reply: void }
  "GET /api/clients": { reply: ReadonlyArray<K.ClientInfo> }
  "GET /api/clients/{name}": { reply: K.ClientInfo }
  "PUT /api/clients/{name}": { body: K.ClientDefinition; reply: K.ClientInfo }
  "DELETE /api/clients/{name}": { reply: void }
  /** The reply's `ETag` is the accepted revision, in quotes. */
  "GET /api/config": { reply: Config }
  /** Needs that ETag as `If-Match`: 428 without, 412 if the config has changed since. 403 when read-only. */
  "PUT /api/config": { body: Config; reply: Config }
  /** Writes nothing. With `If-Match` it gives the same 412. */
  "POST /api/config/plan": { body: Config; reply: ConfigPlan }
  /**
   * Server-sent events: `event: <type>`, `data: <StoreEvent>`. `types` is a comma-separated list. A comment opens the
   * stream and keeps it alive. A reader that falls behind gets a `dropped` event. Read it with `fetch`, for the token.
   */
  "GET /api/events": { query: { readonly types?: string }; reply: K.StoreEvent }
  "GET /api/openapi.json": { reply: K.PlainObject }
  "GET /metrics": { reply: string }
}

/** Open to viewer tokens too, which see no payloads and no stderr. */
export interface MonitoringApi {
  "GET /agents_summary": { query: Pick<K.StatsFilter, "since">; reply: ReadonlyArray<AgentSummary> }
  "GET /config": { reply: K.Monitoring }
  "GET /services_status_distribution": {
    reply: { readonly total: number; readonly states: Readonly<Record<string, number>> }
  }
  "GET /tools_usage_stats": { query: K.StatsFilter; reply: K.Stats["tools"] }
  "GET /system_performance": {
    reply: { readonly host: HostUsage; readonly daemon: DaemonUsage; readonly recent: K.Figures }
  }
  "GET /services_response_time": { query: K.StatsFilter; reply: K.Stats["services"] }
  "GET /error_rate_stats": {
    query: K.StatsFilter
    reply: Rates &
      Pick<K.Stats, "outcomes"> & { readonly services: ReadonlyArray<Rates & { readonly service: string }> }
  }
  /** The series for charts of calls, errors and latency, with the totals. */
  "GET /historical_stats": { query: K.StatsFilter; reply: K.Stats }
  "GET /service_health_history": { query: Pick<K.StatsFilter, "service" | "since">; reply: ReadonlyArray<Timeline> }
  "GET /tool_call_history": { query: K.CallFilter; reply: ReadonlyArray<K.CallRecord> }
  /** Everything that an overview needs first. */
  "GET /realtime_status": { reply: RealtimeStatus }
  "GET /active_connections": { reply: Connections }
  "GET /resource_usage": {
    reply: { readonly host: HostUsage; readonly daemon: DaemonUsage; readonly services: ReadonlyArray<K.ServerUsage> }
  }
  "GET /alerts": { reply: ReadonlyArray<K.Alert> }
}

type Under<Prefix extends string, Routes> = {
  [
    Key in keyof Routes as Key extends `${infer Method} ${infer Path}` ? `${Method} ${Prefix}${Path}` : never
  ]: Routes[Key]
}

/** Every route, by method and path. A `void` reply is a 204. */
export type Api = StoreApi &
  Under<"/api", ViewApi> &
  Under<"/api/agents/{id}", ViewApi> &
  Under<"/api/monitoring", MonitoringApi>
