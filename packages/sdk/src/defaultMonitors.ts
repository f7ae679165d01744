import type { BootOptions, Plugin } from "@mcpstore/kernel"
import { alertSettingsOnly, alertsMonitor } from "@mcpstore/monitor-alerts"
import { historyMonitor } from "@mcpstore/monitor-history"
import { logMonitor } from "@mcpstore/monitor-log"
import type { CommonOptions } from "./options.js"

type Options = Pick<CommonOptions, "logLevel"> & Pick<BootOptions, "onDemand">

/** The monitors that every store has. */
export const defaultMonitors = ({ logLevel, onDemand }: Options): ReadonlyArray<Plugin> => [
  logMonitor({ level: logLevel }),
  historyMonitor,
  onDemand ? alertSettingsOnly : alertsMonitor,
]
