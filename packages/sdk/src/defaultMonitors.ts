import type { Plugin } from "@mcpstore/kernel"
import { logMonitor } from "@mcpstore/monitor-log"
import type { CommonOptions } from "./options.js"

/** The monitors that every store has. */
export const defaultMonitors = ({ logLevel }: Pick<CommonOptions, "logLevel">): ReadonlyArray<Plugin> => [
  logMonitor({ level: logLevel }),
]
