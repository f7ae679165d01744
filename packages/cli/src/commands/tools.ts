import type { Tool } from "@mcpstore/sdk"
import { brief, report, table } from "../output.js"
import { daemonFor, viewPath } from "../runningDaemon.js"
import { contextOf, type GlobalOptions, withStore } from "../space.js"

const describeTools = (listed: ReadonlyArray<Tool>): string => {
  const widest = listed.reduce((most, { name }) => Math.max(most, name.length), 0)
  const room = Math.max(30, (process.stdout.columns || 140) - widest - 3)
  return listed.length === 0
    ? "No tools."
    : table(
        ["TOOL", "DESCRIPTION"],
        listed.map(({ name, description }) => [name, brief(description, room)]),
      )
}

type Options = GlobalOptions & { readonly agent?: string }

const listTools = async (options: Options): Promise<ReadonlyArray<Tool>> => {
  const daemon = await daemonFor(options)
  if (daemon) {
    await daemon.ask("GET", `${viewPath(options.agent)}/ready`)
    return daemon.ask("GET", `${viewPath(options.agent)}/tools`)
  }
  return withStore(options, async (store) => {
    const context = contextOf(store, options.agent)
    await context.ready()
    return context.listTools()
  })
}

export const tools = async (options: Options): Promise<void> => {
  const listed = await listTools(options)
  report(options, listed, () => describeTools(listed))
}
