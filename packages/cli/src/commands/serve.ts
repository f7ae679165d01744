import { type Daemon, isLoopback, startDaemon } from "@mcpstore/server"
import { UsageError } from "../exit.js"
import { exitDespiteReaders } from "../lastWords.js"
import { report } from "../output.js"
import { startOnly } from "../runningDaemon.js"
import { untilStopped } from "../signals.js"
import { sourceOf, type SourceOptions } from "../source.js"
import { existingConfig, pluginsOf } from "../space.js"
import { describeStatus } from "./status.js"

interface ServeOptions extends SourceOptions {
  readonly port: number
  readonly host: string
  readonly readOnly?: boolean
  readonly allowedHost?: ReadonlyArray<string>
  readonly allowedOrigin?: ReadonlyArray<string>
  readonly openGateway?: boolean
  readonly summary?: boolean
}

export const serve = async (options: ServeOptions): Promise<void> => {
  const { host, port, readOnly, openGateway = false, allowedHost = [], allowedOrigin = [] } = options
  const adminToken = process.env.MCPSTORE_TOKEN?.trim() || undefined
  if (!isLoopback(host) && openGateway) throw new UsageError("--open-gateway works only with a loopback --host.")
  if (!isLoopback(host) && adminToken === undefined)
    throw new UsageError("The API can start programs, so set MCPSTORE_TOKEN to listen on anything but loopback.")

  // A daemon's log goes to a collector, unless somebody is watching.
  process.env.MCPSTORE_LOG_FORMAT ||= process.stderr.isTTY ? "text" : "json"
  let starting = options.summary === true
  const logLevel = process.env.MCPSTORE_LOG ? undefined : "info"
  const source = await sourceOf(options)
  const config = source ? undefined : existingConfig(options)
  const plugins = await pluginsOf(options)
  const start = (): Promise<Daemon> =>
    startDaemon({
      store: { config, source, plugins, readOnly, logLevel, quiet: () => starting },
      host,
      port,
      adminToken,
      openGateway,
      allowedHosts: allowedHost,
      allowedOrigins: allowedOrigin,
    })

  const stopped = untilStopped()
  const daemon = await (config === undefined ? start() : startOnly(config, start))
  // A token from the environment is the operator's secret, and is never repeated.
  const dashboard = `${daemon.localUrl}/${adminToken === undefined ? `#token=${daemon.adminToken}` : ""}`
  report(options, { url: daemon.url, dashboard }, () => `listening on ${daemon.url}\ndashboard: ${dashboard}`)
  if (starting)
    void daemon.settled().then((status) => {
      starting = false
      if (status) process.stderr.write(`\n${describeStatus(status)}\n\n`)
    })
  await stopped
  await daemon.close().finally(() => exitDespiteReaders(stopped))
}
