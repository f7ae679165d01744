import * as Effect from "effect/Effect"
import type { Operation } from "../config/write/commit.js"
import * as edits from "../config/write/serviceEdits.js"
import type { ServiceDefinition } from "../model/definition.js"
import { type CallError, messageOf, PluginError, ReadOnly, type WriteError } from "../model/errors.js"
import { sameValue } from "../model/json.js"
import type { Arguments, CallToolResult, RequestOptions } from "../model/mcp.js"
import type { Alert, CallFilter, CallRecord, MonitorQueries, Stats, StatsFilter, Viewer } from "../model/monitoring.js"
import { type Adapt, makeAdapt, type ToolSource } from "./adapt.js"
import { type ContentCalls, makeContentCalls } from "./contentCalls.js"
import { type Control, makeControl } from "./control.js"
import type { Kernel } from "./Kernel.js"
import { type Logins, makeLogins } from "./login.js"
import { makeReads, type Reads, viewOf } from "./reads.js"
import { toPromise } from "./toPromise.js"
import { callAddress, callTool } from "./toolCalls.js"

/** A write completes once it is saved and visible. It gives the keys of the services that it may have started. */
export type Write = Effect.Effect<ReadonlyArray<string>, WriteError>

export interface Writes {
  /** Adding the same definition again changes nothing. A different one is a `Conflict` unless `replace` is true. */
  readonly addService: (input: edits.ServiceInput, options?: { readonly replace?: boolean }) => Write
  readonly updateService: (name: string, definition: ServiceDefinition) => Write
  readonly patchService: (name: string, partial: edits.ServicePatch) => Write
  readonly deleteService: (name: string) => Write
  readonly resetConfig: () => Write
}

export interface MonitoringReads {
  readonly getStats: (filter?: StatsFilter) => Effect.Effect<Stats, PluginError>
  readonly listCalls: (filter?: CallFilter) => Effect.Effect<ReadonlyArray<CallRecord>, PluginError>
  readonly listAlerts: () => Effect.Effect<ReadonlyArray<Alert>, PluginError>
}

/** What one agent, or the store itself, can see and do. */
export interface StoreContext extends Reads, ContentCalls, Writes, Control, Logins, MonitoringReads {
  /** Undefined for the store's own context. */
  readonly agent: string | undefined
  readonly for: Adapt
  readonly callTool: (
    name: string,
    args?: Arguments,
    options?: RequestOptions,
  ) => Effect.Effect<CallToolResult, CallError>
  /** Calls `listener` after each change to what the context can see. Returns the function that unsubscribes. */
  readonly onChange: (listener: () => void) => () => void
}

export const write = (kernel: Kernel, operation: Operation, also: () => ReadonlyArray<string> = () => []): Write =>
  Effect.suspend(() => {
    const message = kernel.readOnly()
    if (message !== undefined) return new ReadOnly({ message })
    return Effect.map(kernel.reconciler.write(operation), (prepared) => {
      const edited = [...(prepared?.after.services.values() ?? [])].filter(
        ({ name, definition }) => !sameValue(definition, prepared?.before.services.get(name)?.definition),
      )
      return [...edited.map(({ name }) => name), ...also()]
    })
  })

const makeWrites = (kernel: Kernel, agent: string | undefined): Writes => ({
  addService: (input, { replace = false } = {}) =>
    Effect.flatMap(edits.entriesIn(input), (entries) =>
      // A script's second run changes nothing, and its chain must wait for the same services as the first.
      write(kernel, edits.addService(agent, input, replace), () =>
        entries.flatMap(([name]) => viewOf(kernel, agent).members.get(name)?.key ?? []),
      ),
    ),
  updateService: (name, definition) => write(kernel, edits.updateService(agent, name, definition)),
  patchService: (name, partial) => write(kernel, edits.patchService(agent, name, partial)),
  deleteService: (name) => write(kernel, edits.deleteService(agent, name)),
  resetConfig: () => write(kernel, edits.resetConfig(agent)),
})

const makeMonitoringReads = (kernel: Kernel, agent: string | undefined): MonitoringReads => {
  const ask = <K extends keyof MonitorQueries, A>(
    name: K,
    run: (query: MonitorQueries[K], viewer: Viewer) => Promise<A>,
  ) =>
    Effect.flatMap(kernel.monitors.query(name), (query) => {
      if (!query) return new PluginError({ message: `No monitor answers ${name}. Add one that provides it.` })
      const services = new Map([...viewOf(kernel, agent).members.values()].map(({ key, name: local }) => [key, local]))
      return Effect.tryPromise({
        try: () => run(query, { agent, services }),
        catch: (error) => new PluginError({ message: `The monitor that answers ${name} failed: ${messageOf(error)}` }),
      })
    })
  return {
    getStats: (filter = {}) => ask("getStats", (query, viewer) => query(viewer, filter)),
    listCalls: (filter = {}) => ask("listCalls", (query, viewer) => query(viewer, filter)),
    listAlerts: () => ask("listAlerts", (query, viewer) => query(viewer)),
  }
}

export const toolSourceOf = (kernel: Kernel, agent: string | undefined): ToolSource => ({
  tools: () => viewOf(kernel, agent).tools(),
  call: (tool, args, options) => toPromise(callAddress(kernel, agent, tool, args, options), options.signal),
  subscribe: kernel.host.catalog.subscribe,
  adapters: () => kernel.registry.all("adapter"),
  warn: (message) => kernel.host.warn(message),
})

export const makeContext = (kernel: Kernel, agent: string | undefined): StoreContext => {
  const { catalog, warn } = kernel.host
  const onChange = (listener: () => void): (() => void) => {
    let seen = catalog.view(agent)
    return catalog.subscribe(() => {
      if (seen === catalog.view(agent)) return
      seen = catalog.view(agent)
      try {
        listener()
      } catch (error) {
        warn(`An onChange listener threw: ${String(error)}`)
      }
    })
  }
  return {
    agent,
    ...makeReads(kernel, agent),
    ...makeContentCalls(kernel, agent),
    ...makeWrites(kernel, agent),
    ...makeControl(kernel, agent),
    ...makeLogins(kernel, agent),
    ...makeMonitoringReads(kernel, agent),
    for: makeAdapt(toolSourceOf(kernel, agent)),
    callTool: (name, args, options) => callTool(kernel, agent, name, args, options),
    onChange,
  }
}
