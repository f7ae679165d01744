import type { Alert } from "@mcpstore/plugin"
import type { Rule } from "./rules.js"

export type Subject = Pick<Alert, "service" | "agent">

interface Condition {
  rule: Rule
  message: string
  readonly subject: Subject
  readonly beganAt: number
  timer?: NodeJS.Timeout
  alert?: Alert
}

const idOf = ({ name }: Rule, { service, agent }: Subject): string =>
  [name, service, agent]
    .flatMap((part) => (part === undefined ? [] : [encodeURIComponent(Buffer.from(part).toString())]))
    .join("/")

/** What is wrong at the moment. Each condition fires once it has held for its rule's time, and resolves once. */
export class Conditions {
  readonly #held = new Map<string, Condition>()
  readonly #announce: (alert: Alert, rule: Rule) => void

  constructor(announce: (alert: Alert, rule: Rule) => void) {
    this.#announce = announce
  }

  holds(rule: Rule, subject: Subject): boolean {
    return this.#held.has(idOf(rule, subject))
  }

  messageOf(id: string): string | undefined {
    return this.#held.get(id)?.message
  }

  /** `message` says what is wrong, and is absent when nothing is. */
  set(rule: Rule, subject: Subject, message: string | undefined): void {
    const id = idOf(rule, subject)
    const known = this.#held.get(id)
    if (message === undefined) return this.#clear(id)
    if (known) {
      known.rule = rule
      known.message = message
      return
    }
    const condition: Condition = { rule, message, subject, beganAt: Date.now() }
    this.#held.set(id, condition)
    if (rule.forSeconds === 0) this.#fire(id, condition)
    else condition.timer = setTimeout(() => this.#fire(id, condition), rule.forSeconds * 1000).unref()
  }

  clearWhere(ended: (rule: Rule, subject: Subject, fired: boolean) => boolean): void {
    for (const [id, { rule, subject, alert }] of this.#held) if (ended(rule, subject, !!alert)) this.#clear(id)
  }

  /** A store that closes has mended nothing, so nothing resolves. */
  close(): void {
    for (const { timer } of this.#held.values()) clearTimeout(timer)
    this.#held.clear()
  }

  #fire(id: string, condition: Condition): void {
    const { rule, subject, message, beganAt } = condition
    const { name, severity } = rule
    condition.alert = {
      id,
      rule: name,
      status: "firing",
      severity,
      message,
      ...subject,
      since: Date.now(),
      ...(rule.forSeconds > 0 && { beganAt }),
    }
    this.#announce(condition.alert, rule)
  }

  #clear(id: string): void {
    const { timer, alert, rule, message = "" } = this.#held.get(id) ?? {}
    this.#held.delete(id)
    clearTimeout(timer)
    if (!alert || !rule) return
    // An outage is remembered by its first cause, and a count by its last figure.
    const counts = rule.when === "errorRate" || rule.when === "latency"
    this.#announce({ ...alert, ...(counts && { message }), status: "resolved", resolvedAt: Date.now() }, rule)
  }
}
