import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import * as Stream from "effect/Stream"
import type { OptionsSchema } from "../model/check.js"
import type { StoreEvent } from "../model/events.js"
import type { Alert, MonitorQueries, ServerUsage } from "../model/monitoring.js"
import type { AgentInfo, StoreStatus } from "../model/service.js"
import { type Plugin, type Registrable, registering } from "./Registry.js"

export interface CallStart {
  /** Matches the `callId` of the `toolCalled` event that ends the call. */
  readonly callId: number
  readonly agent?: string
  readonly service: string
  readonly tool: string
  /** The `_meta` that the caller gave. */
  readonly meta?: Readonly<Record<string, unknown>> | undefined
}

export interface MonitorContext<Settings = unknown> {
  readonly tenant?: string
  /** A folder for the monitor's files, made on request. Nothing if the store keeps no files. */
  readonly directory: () => Promise<string | undefined>
  /** The current value of `mcpstore.<monitor name>` in the config, as the monitor's schema decoded it. */
  readonly settings: () => Settings | undefined
  readonly status: () => StoreStatus
  readonly listAgents: () => ReadonlyArray<AgentInfo>
  /** Samples the process tree of each local server. CPU use is that since the sample before. */
  readonly measureServers: () => Promise<ReadonlyArray<ServerUsage>>
  readonly checkService: (name: string) => Promise<void>
  /** With `agent`, only that agent's own instance of an isolated service, if it has one. */
  readonly restartService: (name: string, agent?: string) => Promise<void>
  readonly emitAlert: (alert: Alert) => void
  /** Answers these reads for as long as the monitor runs. */
  readonly provide: (queries: Partial<MonitorQueries>) => void
  /** Reports a problem of the monitor's own as a `warning` event. */
  readonly warn: (message: string) => void
  /** Runs `hook` in the caller's async context as each call begins. What it returns joins the request's `_meta`. */
  readonly onCallStart: (hook: (call: CallStart) => Readonly<Record<string, unknown>> | undefined) => void
}

/** An observer of a store. It has its own fiber and bounded buffer, so it cannot block or break a call. */
export interface Monitor<Settings = unknown> extends Registrable {
  /** Lets the config hold `mcpstore.<name>`, checked at load. */
  readonly settings?: OptionsSchema<Settings>
  /** The stream ends when the store closes or the plugin is removed. */
  run(events: Stream.Stream<StoreEvent>, context: MonitorContext<Settings>): Effect.Effect<void, unknown, Scope.Scope>
}

export type AnyMonitor = Monitor<unknown>

export const Monitor = {
  layer: <Settings, E, R>(build: Effect.Effect<Monitor<Settings>, E, R>): Plugin<E, Exclude<R, Scope.Scope>> =>
    registering("monitor", build),
}

export interface MonitorHooks {
  /** The next event waits for a returned Promise. */
  readonly onEvent: (event: StoreEvent) => unknown
  readonly close?: () => unknown
}

export interface MonitorDefinition<Settings> extends Omit<Monitor<Settings>, "run"> {
  readonly setup: (context: MonitorContext<Settings>) => MonitorHooks | Promise<MonitorHooks>
}

/** Hands each event to `hooks`. One that throws is reported once and costs no later event. */
const deliverer = (hooks: MonitorHooks, warn: (message: string) => void) => {
  let reported = false
  return async (events: Iterable<StoreEvent>): Promise<void> => {
    for (const event of events) {
      try {
        const pending = hooks.onEvent(event)
        if (pending instanceof Promise) await pending
      } catch (error) {
        if (!reported) warn(`onEvent threw: ${String(error)}`)
        reported = true
      }
    }
  }
}

/** A monitor written with Promises. */
export const defineMonitor = <Settings = unknown>({ setup, ...rest }: MonitorDefinition<Settings>): Plugin => {
  const run = Effect.fnUntraced(function* (events: Stream.Stream<StoreEvent>, context: MonitorContext<Settings>) {
    const hooks = yield* Effect.promise(async () => setup(context))
    yield* Effect.addFinalizer(() => Effect.promise(async () => hooks.close?.()))
    const deliver = deliverer(hooks, context.warn)
    yield* Stream.runForEachArray(events, (batch) => Effect.promise(() => deliver(batch)))
  })
  return Monitor.layer(Effect.succeed({ ...rest, run }))
}
