import { existsSync } from "node:fs"
import { resolve } from "node:path"
import { didYouMean } from "@mcpstore/kernel"
import type { Context, Store, StoreOptions } from "@mcpstore/sdk"
import { assemble, type InternalOptions, namedPlugin, runScoped, wrapStore } from "@mcpstore/sdk/internal"
import { UsageError } from "./exit.js"
import { sourceOf } from "./source.js"

export interface GlobalOptions {
  readonly config?: string
  readonly json?: boolean
  readonly plugin?: ReadonlyArray<string>
}

const USUAL_NAMES = ["mcp.json", "mcp.yaml", "mcp.yml", "mcp.toml"]

/** The absolute path of the config file, which may not exist yet. */
export const configPath = ({ config }: GlobalOptions): string =>
  resolve(config ?? (process.env.MCPSTORE_CONFIG || USUAL_NAMES.find((name) => existsSync(name)) || "mcp.json"))

export const existingConfig = (options: GlobalOptions): string => {
  const path = configPath(options)
  if (existsSync(path)) return path
  throw new UsageError(`${path} does not exist. Run \`mcpstore init\`, or name a config with -c.`)
}

/** The plugins that `--plugin` names, resolved from the current folder. */
export const pluginsOf = async ({ plugin = [] }: GlobalOptions): Promise<NonNullable<StoreOptions["plugins"]>> =>
  plugin.map((name) => namedPlugin(name, process.cwd()))

/** Runs `work` on a store that starts a server only when `work` needs it. */
export const withStore = async <A>(
  options: GlobalOptions,
  work: (store: Store) => Promise<A>,
  { mayCreate = false, ...extra }: InternalOptions & { readonly mayCreate?: boolean } = {},
): Promise<A> => {
  const plugins = await pluginsOf(options)
  const source = await sourceOf(options)
  const config = extra.config ?? (source || mayCreate ? configPath(options) : existingConfig(options))
  const store = wrapStore(
    await runScoped(assemble({ plugins, watch: false, wait: false, onDemand: true, source, ...extra, config })),
  )
  try {
    return await work(store)
  } finally {
    await store.close()
  }
}

/** The context that `--agent` picks. To read an agent that the config does not know is a mistake here. */
export const contextOf = (store: Store, agent: string | undefined): Context => {
  if (agent === undefined) return store.forStore()
  const known = store.listAgents().map(({ id }) => id)
  if (known.includes(agent)) return store.forAgent(agent)
  throw new UsageError(`The config has no agent ${JSON.stringify(agent)}.${didYouMean(agent, known)}`)
}
