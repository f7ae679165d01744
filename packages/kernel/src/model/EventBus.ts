import type { Happening, StoreEvent } from "./events.js"

export interface Events {
  readonly emit: (happening: Happening) => void
  /** Emits a `warning`, unless the same one was emitted lately. */
  readonly warn: (message: string, service?: string) => void
  /** Listeners run after the change that they are told of is complete, and one that throws spoils nothing. */
  readonly subscribe: (listener: (event: StoreEvent) => unknown) => () => void
}

const WARNINGS_REMEMBERED = 1000

export const makeEvents = (now: () => number, tenant: string | undefined): Events => {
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

  const emit = (happening: Happening): void => {
    const event = Object.assign(happening, tenant === undefined ? { time: now() } : { time: now(), tenant })
    if (queued.push(event) === 1) void Promise.resolve().then(deliver)
  }

  const warn = (message: string, service?: string): void => {
    if (warned.has(message)) return
    if (warned.size >= WARNINGS_REMEMBERED) warned.clear()
    warned.add(message)
    emit({ type: "warning", message, ...(service !== undefined && { service }) })
  }

  return { emit, warn, subscribe: (listener) => (listeners.add(listener), () => void listeners.delete(listener)) }
}
