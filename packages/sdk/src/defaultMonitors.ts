import type { Plugin } from "@mcpstore/kernel"
import { alertsMonitor } from "@mcpstore/monitor-alerts"
import { historyMonitor } from "@mcpstore/monitor-history"
import { logMonitor } from "@mcpstore/monitor-log"
import type { CommonOptions } from "./options.js"

/** The monitors that every store has. */
export const defaultMonitors = ({ logLevel }: Pick<CommonOptions, "logLevel">): ReadonlyArray<Plugin> => [
  logMonitor({ level: logLevel }),
  historyMonitor,
  alertsMonitor,
]
