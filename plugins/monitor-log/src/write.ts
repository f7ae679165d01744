import type { StoreEvent } from "@mcpstore/plugin"
import type { Line } from "./describe.js"

export type Write = (line: Line, event: StoreEvent) => void

/** Servers and users choose much of the text, and none of it may start a line or steer the terminal. */
const printable = (text: string): string =>
  text.replace(/[\p{Cc}\u2028\u2029]/gu, (character) =>
    character === "\n" ? "\\n" : `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  )

export const writeText: Write = ({ level, message }, { tenant }) => {
  const whose = tenant === undefined ? "" : `tenant ${tenant}: `
  process.stderr.write(`mcpstore ${level.padEnd(5)} ${printable(whose + message)}\n`)
}

/** What is worth filtering by. Payloads never reach the log, and a plan or diagnostic has lines of its own. */
const fieldsOf = (event: StoreEvent): object => {
  const left = new Set(["type", "time", "level", "message", "arguments", "result", "plan", "diagnostics"])
  const fields = Object.fromEntries(Object.entries(event).filter(([key]) => !left.has(key)))
  return { time: new Date(event.time).toISOString(), event: event.type, ...fields }
}

let shared: Promise<Write> | undefined

/** One JSON object a line. Every store of the process shares the logger. */
export const jsonWriter = (): Promise<Write> =>
  (shared ??= import("pino").then(({ pino }): Write => {
    const formatters = { level: (level: string) => ({ level }) }
    const logger = pino({ level: "debug", base: { name: "mcpstore" }, timestamp: false, formatters }, process.stderr)
    return ({ level, message }, event) => logger[level](fieldsOf(event), "%s", message.trim())
  }))
