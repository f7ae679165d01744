import * as Context from "effect/Context"
import type { Happening, StoreEvent } from "./events.js"

/** One that brings a time keeps it, so that a moment that is also told elsewhere has one reading of the clock. */
type Emitted = Happening & { readonly time?: number }

export interface EventBus {
  readonly emit: (happening: Emitted) => void
  /** Emits a `warning`, unless the same one was emitted lately. */
  readonly warn: (message: string, service?: string) => void
  /** Listeners run after the change that they are told of is complete, and one that throws spoils nothing. */
  readonly subscribe: (listener: (event: StoreEvent) => unknown) => () => void
}

export class Events extends Context.Service<Events, EventBus>()("mcpstore/Events") {}

const WARNINGS_REMEMBERED = 1000

export const makeEvents = (now: () => number, tenant: string | undefined): EventBus => {
  const listeners = new Set<(event: StoreEvent) => unknown>()
  const warned = new Set<string>()
  let queued: Array<StoreEvent> = []

  const report = (error: unknown): void => warn(`An event listener threw: ${String(error)}`)

  const deliver = (): void => {
    const events = queued
    queued = []
    for (const event of events) {
      for (const listener of listeners) {
        const failed = event.type === "warning" ? () => undefined : report
        try {
          const result = listener(event)
          if (result instanceof Promise) result.catch(failed)
        } catch (error) {
          failed(error)
        }
      }
    }
  }

  const emit = (happening: Emitted): void => {
    const time = happening.time ?? now()
    const event = Object.assign(happening, tenant === undefined ? { time } : { time, tenant })
    if (queued.push(event) === 1) void Promise.resolve().then(deliver)
  }

  const warn = (message: string, service?: string): void => {
    if (warned.has(message)) return
    if (warned.size >= WARNINGS_REMEMBERED) warned.clear()
    warned.add(message)
    emit({ type: "warning", message, ...(service !== undefined && { service }) })
  }

  const subscribe: EventBus["subscribe"] = (listener) => {
    listeners.add(listener)
    return () => void listeners.delete(listener)
  }
  return { emit, warn, subscribe }
}
