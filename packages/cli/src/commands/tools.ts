import type { Tool } from "@mcpstore/sdk"
import { brief, report, table } from "../output.js"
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

export const tools = (options: GlobalOptions & { readonly agent?: string }): Promise<void> =>
  withStore(options, async (store) => {
    const context = contextOf(store, options.agent)
    await context.ready()
    const listed = context.listTools()
    report(options, listed, () => describeTools(listed))
  })
