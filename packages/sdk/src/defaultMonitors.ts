import type { BootOptions, Registration } from "@mcpstore/kernel"
import { alertSettingsOnly, alertsMonitor } from "@mcpstore/monitor-alerts"
import { historyMonitor } from "@mcpstore/monitor-history"
import { logMonitor } from "@mcpstore/monitor-log"
import { registeredBy } from "./builtIns.js"
import type { CommonOptions, StoreOptions } from "./options.js"

export interface DaemonMonitoring {
  readonly heartbeat?: boolean
  /** While it holds, the log has only warnings and errors. */
  readonly quiet?: () => boolean
}

type Options = Pick<CommonOptions, "logLevel"> &
  Pick<BootOptions, "onDemand"> &
  Pick<StoreOptions, "watch"> &
  DaemonMonitoring

/** The monitors that every store has. */
export const defaultMonitors = ({
  logLevel,
  onDemand,
  watch,
  heartbeat,
  quiet,
}: Options): ReadonlyArray<Registration> =>
  registeredBy([
    logMonitor({ level: logLevel, quiet }),
    historyMonitor({ heartbeat }),
    onDemand && watch === false ? alertSettingsOnly : alertsMonitor,
  ])
