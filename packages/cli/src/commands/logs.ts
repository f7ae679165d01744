import type { EventOf, ServiceInfo, Store } from "@mcpstore/sdk"
import { note, report } from "../output.js"
import { printable } from "../printable.js"
import { daemonFor, type RunningDaemon } from "../runningDaemon.js"
import { untilStopped } from "../signals.js"
import { type GlobalOptions, withStore } from "../space.js"

type Options = GlobalOptions & { readonly follow?: boolean }

const show = (options: Options, { key, stderr = "" }: ServiceInfo): void => {
  if (!options.follow || !options.json) report(options, { service: key, stderr }, () => printable(stderr))
  if (stderr === "" && !options.follow) note(`${key} has written nothing since it last started.`)
}

const printer =
  (options: Options, name: string) =>
  (event: EventOf<"serverLog">): void => {
    if (event.service !== name) return
    const whose = event.agent === undefined ? "" : `[${event.agent}] `
    process.stdout.write(`${options.json ? JSON.stringify(event) : printable(whose + event.message)}\n`)
  }

const fromDaemon = async (daemon: RunningDaemon, name: string, options: Options): Promise<void> => {
  const info = (): Promise<ServiceInfo> => daemon.ask("GET", `/api/services/${encodeURIComponent(name)}`)
  if (!options.follow) return show(options, await info())
  const ending = new AbortController()
  void untilStopped().then(() => ending.abort())
  try {
    // Listening comes first, so that no line falls between the two.
    const events = await daemon.listen("serverLog", ending.signal)
    show(options, await info())
    for await (const event of events) printer(options, name)(event)
    if (!ending.signal.aborted) note("The daemon has stopped.")
  } finally {
    ending.abort()
  }
}

const withoutDaemon = async (store: Store, name: string, options: Options): Promise<void> => {
  const stopped = options.follow ? untilStopped() : undefined
  if (stopped) store.on("serverLog", printer(options, name))
  // That it does not start may be the very reason for asking.
  const failure = await store
    .forStore()
    .refreshTools(name)
    .then(
      () => undefined,
      (error: unknown) => error,
    )
  const info = store.forStore().getService(name)
  if (!info) throw failure
  note("No daemon is running, so the server was started for this command.")
  if (!stopped) return show(options, info)
  // The servers alone do not keep the process running.
  const staying = setInterval(() => undefined, 60_000)
  await stopped
  clearInterval(staying)
}

export const logs = async (name: string, options: Options): Promise<void> => {
  const daemon = await daemonFor(options)
  if (daemon) return fromDaemon(daemon, name, options)
  return withStore(options, (store) => withoutDaemon(store, name, options), { logLevel: "silent" })
}
