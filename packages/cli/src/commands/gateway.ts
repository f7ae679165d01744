import { assemble, runScoped, wrapStore } from "@mcpstore/sdk/internal"
import { serveStreams } from "@mcpstore/server/gateway"
import { untilStopped } from "../signals.js"
import { sourceOf, type SourceOptions } from "../source.js"
import { contextOf, existingConfig, pluginsOf } from "../space.js"

export const gateway = async (options: SourceOptions & { readonly agent?: string }): Promise<void> => {
  const stopped = untilStopped()
  const source = await sourceOf(options)
  const running = await runScoped(
    assemble({
      ...(source ? { source } : { config: existingConfig(options) }),
      plugins: await pluginsOf(options),
      relay: true,
      // Other agents' servers must not start.
      onDemand: true,
      wait: false,
    }),
  )
  try {
    contextOf(wrapStore(running), options.agent)
    const served = serveStreams(running.value, options.agent, process.stdin, process.stdout)
    await Promise.race([served.ended, stopped])
    await served.close()
  } finally {
    await running.close()
  }
}
