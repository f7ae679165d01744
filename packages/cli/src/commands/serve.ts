import { setupStore } from "@mcpstore/sdk"
import { note } from "../output.js"
import { untilStopped } from "../signals.js"
import { existingConfig, type GlobalOptions, pluginsOf } from "../space.js"

export const serve = async (options: GlobalOptions & { readonly readOnly?: boolean }): Promise<void> => {
  const config = existingConfig(options)
  const stopped = untilStopped()
  const logLevel = process.env.MCPSTORE_LOG ? undefined : "info"
  const store = await setupStore({
    config,
    logLevel,
    readOnly: options.readOnly,
    plugins: await pluginsOf(options),
    wait: false,
  })
  note(`Watching ${config}. Press Ctrl-C to stop.`)
  await stopped
  await store.close()
}
