import type { CallRecord } from "@mcpstore/plugin"
import { CELLS_KEPT, DAY, HOUR, KEPT_MS, MINUTE, SECOND } from "./limits.js"
import { addCall, addTally, emptyTally, type Tally } from "./Tally.js"

export interface Subject {
  readonly agent?: string | undefined
  readonly service: string
  readonly tool: string
}

export interface Span {
  readonly time: number
  readonly widthMs: number
}

/** One agent's calls of one tool in one span of time. */
export interface Cell extends Subject, Span {
  readonly tally: Tally
}

interface Slice extends Span {
  readonly cells: Map<string, Cell>
}

/** Each is a little longer than the longest span that `stats` shows at that step. */
const usualWidth = (age: number): number => (age < 20 * MINUTE ? 10 * SECOND : age < 150 * MINUTE ? MINUTE : HOUR)
const crowdedWidth = (age: number): number => (age < 6 * MINUTE ? MINUTE : age < 3 * HOUR ? HOUR : DAY)

export const keyOf = ({ agent = "", service, tool }: Subject): string =>
  `${agent.length} ${service.length} ${agent}${service}${tool}`

/** Tallies over time, in bounded space: older spans are wider, and when it is crowded all of them widen. */
export class Series {
  readonly #slices = new Map<number, Slice>()
  #tidiedAt = 0

  addCall(call: CallRecord, now: number): void {
    if (Math.abs(now - this.#tidiedAt) > 10 * SECOND) this.#tidy(now)
    addCall(this.#tallyAt(call, call.time, usualWidth(now - call.time)), call.outcome, call.durationMs)
  }

  addCell(cell: Cell, widthMs: number = cell.widthMs): void {
    addTally(this.#tallyAt(cell, cell.time, widthMs), cell.tally)
  }

  *cells(now: number, since: number = 0): Generator<Cell> {
    this.#tidy(now)
    for (const { time, widthMs, cells } of this.#slices.values()) if (time + widthMs > since) yield* cells.values()
  }

  #tallyAt(subject: Subject, at: number, widthMs: number): Tally {
    const time = at - (at % widthMs)
    // Times are whole multiples of ten seconds, which leaves the last four digits free for the width.
    const id = time + widthMs / (10 * SECOND)
    let slice = this.#slices.get(id)
    if (!slice) {
      slice = { time, widthMs, cells: new Map() }
      this.#slices.set(id, slice)
    }
    const key = keyOf(subject)
    let cell = slice.cells.get(key)
    if (!cell) {
      const { agent, service, tool } = subject
      cell = { time, widthMs, agent, service, tool, tally: emptyTally() }
      slice.cells.set(key, cell)
    }
    return cell.tally
  }

  #widen(now: number, widthAt: (age: number) => number): void {
    for (const [id, { time, widthMs, cells }] of this.#slices) {
      const age = now - time - widthMs
      if (age <= KEPT_MS && widthAt(age) <= widthMs) continue
      this.#slices.delete(id)
      if (age <= KEPT_MS) for (const cell of cells.values()) this.addCell(cell, widthAt(age))
    }
  }

  #excess(): number {
    return [...this.#slices.values()].reduce((sum, { cells }) => sum + cells.size, -CELLS_KEPT)
  }

  #tidy(now: number): void {
    this.#tidiedAt = now
    this.#widen(now, usualWidth)
    if (this.#excess() <= 0) return
    this.#widen(now, crowdedWidth)
    let excess = this.#excess()
    for (const [id, { cells }] of [...this.#slices].toSorted(([a], [b]) => a - b)) {
      for (const key of cells.keys()) if (excess-- > 0) cells.delete(key)
      if (cells.size === 0) this.#slices.delete(id)
    }
  }
}
