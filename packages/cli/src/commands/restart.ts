import type { ServiceInfo } from "@mcpstore/sdk"
import { UsageError } from "../exit.js"
import { report } from "../output.js"
import { printable } from "../printable.js"
import { daemonFor } from "../runningDaemon.js"
import { sourceOf } from "../source.js"
import { existingConfig, type GlobalOptions } from "../space.js"

export const restart = async (name: string, options: GlobalOptions): Promise<void> => {
  if (await sourceOf(options))
    throw new UsageError("A database has no one daemon. Send each a POST to /api/services/{name}/restart.")
  const daemon = await daemonFor(options)
  if (!daemon) throw new Error(`No daemon serves ${existingConfig(options)}. Start one with \`mcpstore serve\`.`)
  const service = await daemon.ask<ServiceInfo>("POST", `/api/services/${encodeURIComponent(name)}/restart`)
  report(options, service, () => `Restarted ${printable(service.name)}; it is ${service.state}.`)
}
