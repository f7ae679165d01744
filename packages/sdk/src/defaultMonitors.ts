import type { BootOptions, Plugin } from "@mcpstore/kernel"
import { alertSettingsOnly, alertsMonitor } from "@mcpstore/monitor-alerts"
import { historyMonitor } from "@mcpstore/monitor-history"
import { logMonitor } from "@mcpstore/monitor-log"
import type { CommonOptions, StoreOptions } from "./options.js"

type Options = Pick<CommonOptions, "logLevel"> & Pick<BootOptions, "onDemand"> & Pick<StoreOptions, "watch">

/** The monitors that every store has. */
export const defaultMonitors = ({ logLevel, onDemand, watch }: Options): ReadonlyArray<Plugin> => [
  logMonitor({ level: logLevel }),
  historyMonitor,
  onDemand && watch === false ? alertSettingsOnly : alertsMonitor,
]
