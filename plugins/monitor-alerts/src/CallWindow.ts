import type { EventOf } from "@mcpstore/plugin"
import type { Conditions } from "./Conditions.js"
import type { Rule } from "./rules.js"

const SLOTS = 10
/** A p95 is above a limit exactly when more than this share of calls is. */
const SLOW_SHARE = 0.05
/** A share must fall this far under its limit to resolve, so that one that hovers at it does not flap. */
const RECOVERY = 0.8

/** One service's recent calls under an `errorRate` or `latency` rule. It holds a timer only while they are bad. */
export class CallWindow {
  readonly rule: Rule
  readonly #service: string
  readonly #conditions: Conditions
  readonly #slotMs: number
  readonly #slots: Array<{ readonly index: number; calls: number; bad: number }> = []
  #calls = 0
  #bad = 0
  #timer: NodeJS.Timeout | undefined

  constructor(rule: Rule, service: string, conditions: Conditions) {
    this.rule = rule
    this.#service = service
    this.#conditions = conditions
    this.#slotMs = (rule.windowSeconds * 1000) / SLOTS
  }

  add({ outcome, durationMs, denied }: EventOf<"toolCalled">): void {
    if (outcome === "aborted" || denied) return
    const bad = (this.rule.when === "latency" ? durationMs > this.rule.above : outcome !== "ok") ? 1 : 0
    const time = performance.now()
    const index = Math.floor(time / this.#slotMs)
    let slot = this.#slots.at(-1)
    if (slot?.index !== index) {
      slot = { index, calls: 0, bad: 0 }
      this.#slots.push(slot)
    }
    slot.calls++
    slot.bad += bad
    this.#calls++
    this.#bad += bad
    this.#judge(time)
  }

  close(): void {
    clearInterval(this.#timer)
    this.#timer = undefined
  }

  #judge(now: number): void {
    const { rule } = this
    const oldest = Math.floor(now / this.#slotMs) - SLOTS
    for (let slot = this.#slots[0]; slot && slot.index < oldest; slot = this.#slots[0]) {
      this.#slots.shift()
      this.#calls -= slot.calls
      this.#bad -= slot.bad
    }
    const limit = this.#calls * (rule.when === "latency" ? SLOW_SHARE : rule.above)
    const wasBad = this.#timer !== undefined
    const isBad = wasBad ? this.#bad > limit * RECOVERY : this.#calls >= rule.minCalls && this.#bad > limit
    if (!isBad && !wasBad) return

    const what = rule.when === "latency" ? `took over ${rule.above} ms` : "failed"
    const message = `${this.#bad} of ${this.#calls} calls to ${this.#service} ${what} in the last ${rule.windowSeconds} s`
    this.#conditions.set(rule, { service: this.#service }, isBad ? message : undefined)
    if (isBad) this.#timer ??= setInterval(() => this.#judge(performance.now()), this.#slotMs).unref()
    else this.close()
  }
}
