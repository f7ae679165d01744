import type { CallRecord } from "@mcpstore/plugin"
import { MINUTE, REFUSALS_A_MINUTE } from "./limits.js"

/** Passes on each caller's first refusals of a minute, and then one record that stands for the rest of each outcome. */
export class Floods {
  readonly #keep: (refusal: CallRecord) => void
  readonly #seen = new Map<string, number>()
  readonly #surplus = new Map<string, CallRecord>()
  #timer: NodeJS.Timeout | undefined

  constructor(keep: (refusal: CallRecord) => void) {
    this.#keep = keep
  }

  /** The records of the floods that are still going on. */
  get open(): ReadonlyArray<CallRecord> {
    return [...this.#surplus.values()]
  }

  add(refusal: CallRecord): void {
    const key = JSON.stringify([refusal.agent, refusal.user, refusal.outcome])
    const seen = (this.#seen.get(key) ?? 0) + 1
    this.#seen.set(key, seen)
    this.#timer ??= setTimeout(() => this.flush(), MINUTE).unref()
    // A person's decision is never one of a crowd.
    if (seen <= REFUSALS_A_MINUTE || refusal.approval?.by !== undefined) this.#keep(refusal)
    else this.#surplus.set(key, { ...refusal, count: (this.#surplus.get(key)?.count ?? 0) + 1 })
  }

  flush(): void {
    clearTimeout(this.#timer)
    this.#timer = undefined
    for (const record of this.#surplus.values()) this.#keep(record)
    this.#surplus.clear()
    this.#seen.clear()
  }
}
