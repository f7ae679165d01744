import type { Rate } from "../model/terms.js"

/** The times of the calls that still count, oldest first from `start` on. */
interface Window {
  readonly perMs: number
  times: Array<number>
  start: number
}

/** Counts calls in sliding windows. A count outlives the config, so an edit that keeps a limit keeps its count. */
export class RateLimits {
  readonly #windows = new Map<string, Window>()
  #sweepAt = 1000

  /** How long until one more call fits, which is 0 if it does now. */
  waitFor(key: string, { calls, perMs }: Rate, now: number): number {
    const window = this.#windows.get(key)
    if (!window) return 0
    while ((window.times[window.start] ?? Infinity) <= now - perMs) window.start++
    const oldest = window.times[window.start] ?? now
    return window.times.length - window.start < calls ? 0 : Math.ceil(oldest + perMs - now)
  }

  count(key: string, { perMs }: Rate, now: number): void {
    const window = this.#windows.get(key)
    if (!window) return this.#open(key, { perMs, times: [now], start: 0 }, now)
    if (window.start > window.times.length / 2) {
      window.times = window.times.slice(window.start)
      window.start = 0
    }
    window.times.push(now)
  }

  #open(key: string, window: Window, now: number): void {
    this.#windows.set(key, window)
    if (this.#windows.size < this.#sweepAt) return
    for (const [name, { times, perMs }] of this.#windows)
      if ((times.at(-1) ?? -Infinity) <= now - perMs) this.#windows.delete(name)
    this.#sweepAt = Math.max(1000, 2 * this.#windows.size)
  }
}
