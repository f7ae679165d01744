import { type CallOutcome, type CallRecord, type EventOf, exactJson, type StateRecord } from "@mcpstore/plugin"
import { ERROR_CHARS, PAYLOAD_CHARS } from "./limits.js"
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

export const recordOf = (event: EventOf<"toolCalled">): CallRecord => {
  const { time, agent, service, tool, durationMs, outcome, error, arguments: args, result } = event
  const record: { -readonly [K in keyof CallRecord]: CallRecord[K] } = {
    time,
    service,
    tool,
    durationMs: toMicrosecond(durationMs),
    outcome,
  }
  if (agent !== undefined) record.agent = agent
  if (error !== undefined) record.error = error.slice(0, ERROR_CHARS)
  if (args === undefined) return record
  if (exactJson.stringify([args, result]).length > PAYLOAD_CHARS) return { ...record, truncated: true }
  return { ...record, arguments: args, ...(result && { result }) }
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
