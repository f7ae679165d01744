import { defineMonitor, type MonitorContext, type Plugin, type ServiceState, type StoreEvent } from "@mcpstore/plugin"
import { Counter, Gauge, Histogram, Registry } from "prom-client"

export interface Prometheus {
  /** For one store. */
  readonly plugin: Plugin
  readonly contentType: string
  readonly scrape: () => Promise<string>
}

const states: ReadonlyArray<ServiceState> = [
  "initializing",
  "healthy",
  "warning",
  "reconnecting",
  "unreachable",
  "disconnecting",
  "disconnected",
]

const troubles = ["previous-definition", "restart-failed", "crash-loop", "instance-down"] as const

/** A call that was not sent may name a tool that no server has, and those names must not pile up as series. */
const UNPROVEN_NAMES = 100

const buckets = [0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300]

/** The metrics that are read off the store at each scrape, in a registry of their own. */
const snapshotOf = async ({ status, measureServers }: MonitorContext): Promise<Registry> => {
  const registry = new Registry()
  const gauge = (name: string, help: string, ...labelNames: Array<string>): Gauge =>
    new Gauge({ name, help, labelNames, registers: [registry] })
  const { services, ready, acceptedRevision, attemptedRevision, acceptedAt } = status()

  gauge("mcpstore_ready", "1 while every required service is up.").set(Number(ready))
  gauge("mcpstore_config_rejected", "1 while the config is not the one in force.").set(
    Number(acceptedRevision !== attemptedRevision),
  )
  gauge("mcpstore_config_accepted_timestamp_seconds", "When the config in force was accepted.").set(acceptedAt / 1000)

  const up = gauge("mcpstore_service_up", "1 while the service takes calls.", "service")
  const inState = gauge("mcpstore_service_state", "1 for the state that the service is in.", "service", "state")
  const tools = gauge("mcpstore_service_tools", "Tools that the service offers.", "service")
  const active = gauge("mcpstore_service_active_calls", "Requests in flight.", "service")
  const troubled = gauge("mcpstore_service_trouble", "1 while the service has this trouble.", "service", "reason")
  const drifted = gauge("mcpstore_service_drifted", "1 while the server differs from its lock.", "service")
  for (const { key: service, state, drift, trouble, toolCount, activeCalls, instances = [] } of services) {
    up.set(
      { service },
      Number([{ state }, ...instances].some((each) => each.state === "healthy" || each.state === "warning")),
    )
    for (const each of states) inState.set({ service, state: each }, Number(each === state))
    for (const reason of troubles) troubled.set({ service, reason }, Number(reason === trouble?.reason))
    drifted.set({ service }, Number(drift !== undefined))
    tools.set({ service }, toolCount)
    active.set({ service }, activeCalls)
  }

  const memory = gauge("mcpstore_service_memory_bytes", "Resident memory of the server's process trees.", "service")
  for (const { service, memoryBytes } of await measureServers()) memory.inc({ service }, memoryBytes)

  // The library's own process metrics keep a 10 ms timer running, which an idle daemon should not pay for.
  const { user, system } = process.cpuUsage()
  gauge("process_resident_memory_bytes", "Resident memory of the daemon.").set(process.memoryUsage.rss())
  gauge("process_start_time_seconds", "When the daemon started.").set(Math.round(performance.timeOrigin / 1000))
  new Counter({ name: "process_cpu_seconds_total", help: "CPU time of the daemon.", registers: [registry] }).inc(
    (user + system) / 1e6,
  )
  return registry
}

/** Prometheus metrics. Agents are no label, since there may be thousands. */
export const makePrometheus = (): Prometheus => {
  const registry = new Registry()
  const registers = [registry]
  const counter = (name: string, help: string, ...labelNames: Array<string>): Counter =>
    new Counter({ name, help, labelNames, registers })

  const calls = counter("mcpstore_tool_calls_total", "Tool calls that have ended.", "service", "tool", "outcome")
  const refusals = counter("mcpstore_refusals_total", "Requests that were refused.", "service", "kind", "mode")
  const approvals = counter("mcpstore_approvals_total", "Waits for a person that have ended.", "service", "result")
  const changes = counter("mcpstore_state_changes_total", "Times that a service entered a state.", "service", "state")
  const began = counter("mcpstore_troubles_total", "Times that a trouble began.", "service", "reason")
  const probes = counter("mcpstore_health_checks_total", "Health probes.", "service", "result")
  const loads = counter("mcpstore_config_loads_total", "Revisions of the config that were read.", "result")
  const dropped = counter("mcpstore_dropped_events_total", "Events that a monitor missed.", "monitor")
  const durations = new Histogram({
    name: "mcpstore_tool_call_duration_seconds",
    help: "How long tool calls took.",
    labelNames: ["service", "tool"],
    buckets,
    registers,
  })
  const alerts = new Gauge({ name: "mcpstore_alerts_firing", help: "Firing alerts.", labelNames: ["rule"], registers })

  /** Services come and go in a daemon's life, and the series of those that went must not pile up. */
  const forgetAllBut = async (kept: ReadonlySet<unknown>): Promise<void> => {
    for (const metric of [calls, refusals, approvals, changes, began, probes, durations]) {
      for (const { labels } of (await metric.get()).values) {
        const series = Object.fromEntries(Object.entries(labels).filter(([name]) => name !== "le"))
        if (labels.service !== "" && !kept.has(labels.service)) metric.remove(series)
      }
    }
  }

  const unproven = new Set<string>()
  const bounded = (tool: string): string => {
    if (unproven.size < UNPROVEN_NAMES) unproven.add(tool)
    return unproven.has(tool) ? tool : "(other)"
  }

  const onEvent = (event: StoreEvent): void => {
    switch (event.type) {
      case "toolCalled": {
        const { service, outcome, durationMs, denied } = event
        if (denied) return
        const tool = outcome === "ServiceUnavailable" || outcome === "LoginRequired" ? bounded(event.tool) : event.tool
        calls.inc({ service, tool, outcome })
        return durations.observe({ service, tool }, durationMs / 1000)
      }
      case "callDenied":
        return refusals.inc({ service: event.service ?? "", kind: event.kind, mode: event.mode ?? "enforce" })
      case "approvalDecided": {
        const decided = event.approved ? "approved" : "refused"
        return approvals.inc({ service: event.service, result: event.by === undefined ? "undecided" : decided })
      }
      case "stateChanged":
        return changes.inc({ service: event.service, state: event.to })
      case "troubleChanged":
        return event.trouble && began.inc({ service: event.service, reason: event.trouble.reason })
      case "healthChecked":
        return probes.inc({ service: event.service, result: event.ok ? "ok" : "failed" })
      case "configAccepted":
      case "configRejected":
        return loads.inc({ result: event.type === "configAccepted" ? "accepted" : "rejected" })
      case "alert":
        return alerts.inc({ rule: event.alert.rule }, event.alert.status === "firing" ? 1 : -1)
      case "dropped":
        return dropped.inc({ monitor: event.monitor }, event.count)
    }
  }

  let store: MonitorContext | undefined
  const setup = (context: MonitorContext) => {
    store = context
    return { onEvent }
  }
  return {
    plugin: defineMonitor({ name: "prometheus", setup }),
    contentType: registry.contentType,
    scrape: async () => {
      if (!store) return registry.metrics()
      const snapshot = await snapshotOf(store)
      await forgetAllBut(new Set(store.status().services.map(({ key }) => key)))
      return Registry.merge([snapshot, registry]).metrics()
    },
  }
}
