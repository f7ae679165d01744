import type { ServiceInfo } from "@mcpstore/sdk"
import { report } from "../output.js"
import { printable } from "../printable.js"
import { findDaemon } from "../runningDaemon.js"
import { configPath, existingConfig, type GlobalOptions } from "../space.js"

export const restart = async (name: string, options: GlobalOptions): Promise<void> => {
  const daemon = await findDaemon(configPath(options))
  if (!daemon) throw new Error(`No daemon serves ${existingConfig(options)}. Start one with \`mcpstore serve\`.`)
  const service = await daemon.ask<ServiceInfo>("POST", `/api/services/${encodeURIComponent(name)}/restart`)
  report(options, service, () => `Restarted ${printable(service.name)}; it is ${service.state}.`)
}
