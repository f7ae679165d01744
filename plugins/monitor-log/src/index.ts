import { defineMonitor, type Plugin, type StoreEvent } from "@mcpstore/kernel/plugin"
import { describe, type Level, levels } from "./describe.js"

export type LogLevel = Level

export interface LogOptions {
  /** The least that is written. `MCPSTORE_LOG` sets it when this is left out. Default: `warn`. */
  readonly level?: LogLevel | undefined
}

/** Servers and users choose much of the text, and none of it may start a line or steer the terminal. */
const printable = (text: string): string =>
  text.replace(/[\p{Cc}\u2028\u2029]/gu, (character) =>
    character === "\n" ? "\\n" : `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  )

/** Writes events to stderr. */
export const logMonitor = ({ level }: LogOptions = {}): Plugin =>
  defineMonitor({
    name: "log",
    setup: () => {
      const least = levels.indexOf(level ?? levels.find((known) => known === process.env.MCPSTORE_LOG) ?? "warn")
      const onEvent = (event: StoreEvent): void => {
        if (least > 0 && event.type === "toolCalled") return
        const tenant = event.tenant === undefined ? "" : `tenant ${event.tenant}: `
        for (const line of describe(event).filter((each) => levels.indexOf(each.level) >= least)) {
          process.stderr.write(`mcpstore ${line.level.padEnd(5)} ${printable(tenant + line.message)}\n`)
        }
      }
      return { onEvent }
    },
  })
