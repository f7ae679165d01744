import { defineMonitor, type Plugin, type StoreEvent } from "@mcpstore/plugin"
import { describe, type Level, levels } from "./describe.js"
import { refusalQuota } from "./refusalQuota.js"
import { jsonWriter, writeText } from "./write.js"

export type LogLevel = Level

export interface LogOptions {
  /** The least that is written. `MCPSTORE_LOG` sets it when this is left out. Default: `warn`. */
  readonly level?: LogLevel | undefined
  /** While it holds, nothing under `warn` is written. */
  readonly quiet?: (() => boolean) | undefined
}

/** Writes events to stderr: as text, or as JSON when `MCPSTORE_LOG_FORMAT` is `json`. */
export const logMonitor = ({ level, quiet }: LogOptions = {}): Plugin =>
  defineMonitor({
    name: "log",
    setup: async () => {
      const least = levels.indexOf(level ?? levels.find((known) => known === process.env.MCPSTORE_LOG) ?? "warn")
      const write = process.env.MCPSTORE_LOG_FORMAT === "json" ? await jsonWriter() : writeText
      const fits = refusalQuota((message) =>
        write({ level: "warn", message }, { type: "warning", message, time: Date.now() }),
      )
      const onEvent = (event: StoreEvent): void => {
        if (least > 0 && event.type === "toolCalled") return
        if (event.type === "callDenied" && (least > levels.indexOf("info") || !fits(event.agent))) return
        const floor = quiet?.() ? Math.max(least, levels.indexOf("warn")) : least
        for (const line of describe(event)) if (levels.indexOf(line.level) >= floor) write(line, event)
      }
      return { onEvent }
    },
  })
