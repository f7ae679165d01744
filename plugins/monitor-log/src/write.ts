import type { StoreEvent } from "@mcpstore/plugin"
import type { Line } from "./describe.js"

export type Write = (line: Line, event: StoreEvent) => void

/** Servers and users choose much of the text, and none of it may start a line or steer the terminal. */
const printable = (text: string): string =>
  text.replace(/[\p{Cc}\u2028\u2029]/gu, (character) =>
    character === "\n" ? "\\n" : `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  )

/** Past this much that nobody has read, lines are left out. */
const BACKLOG_BYTES = 8 * 2 ** 20

let missed = 0

/** A reader that has gone must not crash the host. */
const afterWrite = (error?: Error | null): void => {
  if (error && process.stderr.listenerCount("error") === 0) process.stderr.once("error", () => undefined)
}

const put = (text: string): void => void process.stderr.write(text, afterWrite)

/** Leaves lines out while the backlog is full, and says how many once it has been read. */
const bounded =
  (write: Write): Write =>
  (line, event) => {
    if (process.stderr.writableLength <= BACKLOG_BYTES) return write(line, event)
    if (++missed > 1) return
    process.stderr.once("drain", () => {
      const message = `${missed} lines were left out of this log, because nobody was reading it`
      missed = 0
      write({ level: "warn", message }, { type: "warning", message, time: Date.now() })
    })
  }

export const writeText: Write = bounded(({ level, message }, { tenant }) => {
  const whose = tenant === undefined ? "" : `tenant ${tenant}: `
  put(`mcpstore ${level.padEnd(5)} ${printable(whose + message)}\n`)
})

/** What is worth filtering by. Payloads never reach the log, and a plan or diagnostic has lines of its own. */
const fieldsOf = (event: StoreEvent): object => {
  const left = new Set(["type", "time", "level", "message", "arguments", "result", "rpc", "plan", "diagnostics"])
  if (event.type === "toolCalled" && event.outcome === "toolError") left.add("error")
  const fields = Object.fromEntries(Object.entries(event).filter(([key]) => !left.has(key)))
  return { time: new Date(event.time).toISOString(), event: event.type, ...fields }
}

let shared: Promise<Write> | undefined

/** One JSON object a line. Every store of the process shares the logger. */
export const jsonWriter = (): Promise<Write> =>
  (shared ??= import("pino").then(({ pino }): Write => {
    const formatters = { level: (level: string) => ({ level }) }
    const logger = pino({ level: "debug", base: { name: "mcpstore" }, timestamp: false, formatters }, { write: put })
    return bounded(({ level, message }, event) => logger[level](fieldsOf(event), "%s", message.trim()))
  }))
