import { type CallOutcome, type CallRecord, exactJson, type StateRecord } from "@mcpstore/plugin"
import type { Cell } from "./Series.js"
import { toMicrosecond } from "./Tally.js"

/** `run` tells the stores that share a folder apart. */
export interface StateLine extends StateRecord {
  readonly run: string
}

interface CellLine extends Omit<Cell, "tally"> {
  readonly outcomes: ReadonlyArray<readonly [CallOutcome, number]>
  readonly bins: ReadonlyArray<readonly [number, number]>
  readonly sumMs: number
  readonly maxMs: number
}

/** A line that is torn, or that is no such record, gives nothing. */
const parser =
  <A>(fits: (value: Partial<A>) => boolean) =>
  (line: string): A | undefined => {
    try {
      const value = exactJson.parse<A & { readonly time?: unknown; readonly service?: unknown }>(line)
      return Number.isFinite(value.time) && typeof value.service === "string" && fits(value) ? value : undefined
    } catch {
      return undefined
    }
  }

export const parseCall: (line: string) => CallRecord | undefined = parser<CallRecord>(
  ({ tool, outcome, durationMs, agent = "" }) =>
    typeof tool === "string" && typeof outcome === "string" && typeof agent === "string" && Number.isFinite(durationMs),
)

export const parseState: (line: string) => StateLine | undefined = parser<StateLine>(
  ({ from, to }) => typeof from === "string" && typeof to === "string",
)

const arePairs = (value: unknown): boolean => Array.isArray(value) && value.every(Array.isArray)

const parseCellLine = parser<CellLine>(
  ({ tool, widthMs = 0, outcomes, bins }) =>
    typeof tool === "string" && widthMs > 0 && arePairs(outcomes) && arePairs(bins),
)

export const parseCell = (line: string): Cell | undefined => {
  const parsed = parseCellLine(line)
  if (!parsed) return undefined
  const { outcomes, bins, sumMs, maxMs, ...place } = parsed
  return { ...place, tally: { outcomes: new Map(outcomes), bins: new Map(bins), sumMs, maxMs } }
}

export const cellLine = ({ tally: { outcomes, bins, sumMs, maxMs }, ...place }: Cell): string => {
  const line: CellLine = { ...place, outcomes: [...outcomes], bins: [...bins], sumMs: toMicrosecond(sumMs), maxMs }
  return JSON.stringify(line)
}
