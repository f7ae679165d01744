import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import type * as Scope from "effect/Scope"
import { PluginError } from "../model/errors.js"
import { quote } from "../model/suggest.js"
import type { AnyAdapter } from "./Adapter.js"
import type { ConfigFormat } from "./ConfigFormat.js"
import type { AnyMonitor } from "./Monitor.js"
import type { AnyTransport } from "./Transport.js"

/** The version of the plugin contracts that this release implements. */
export const apiVersion = 1

/** What every contract has. */
export interface Registrable {
  readonly name: string
  /** The contract version that it was written for. Default: 1. */
  readonly apiVersion?: number
}

interface Kinds {
  transport: AnyTransport
  format: ConfigFormat
  monitor: AnyMonitor
  adapter: AnyAdapter
}

export type PluginKind = keyof Kinds

export interface PluginInfo {
  readonly kind: PluginKind
  readonly name: string
  /** `built-in`, `code`, or the package or file that the config names. */
  readonly origin: string
}

/** A layer that adds itself to its store's registry for as long as its scope lives. */
export type Plugin<E = never, R = never> = Layer.Layer<never, E | PluginError, Registry | R>

/** Where the plugin being built came from, for messages. */
export const Origin = Context.Reference<string>("mcpstore/Origin", { defaultValue: () => "code" })

export interface RegistryService {
  readonly add: <K extends PluginKind>(kind: K, plugin: Kinds[K]) => Effect.Effect<void, PluginError, Scope.Scope>
  readonly all: <K extends PluginKind>(kind: K) => ReadonlyArray<Kinds[K]>
  readonly list: () => ReadonlyArray<PluginInfo>
  /** Grows with each addition and removal. */
  readonly revision: () => number
  readonly subscribe: (listener: () => void) => () => void
}

const make = (): RegistryService => {
  const tables: { [K in PluginKind]: Map<string, Kinds[K]> } = {
    transport: new Map(),
    format: new Map(),
    monitor: new Map(),
    adapter: new Map(),
  }
  const infos = new Map<string, PluginInfo>()
  const listeners = new Set<() => void>()
  let revision = 0

  const changed = (): void => {
    revision++
    for (const listener of listeners) listener()
  }

  const refusal = (kind: PluginKind, plugin: Registrable, origin: string): string | undefined => {
    if (typeof plugin.name !== "string" || plugin.name === "") return `A ${kind} from ${origin} has no name.`
    const what = `The ${kind} ${quote(plugin.name)} from ${origin}`
    if ((plugin.apiVersion ?? 1) > apiVersion) {
      return `${what} needs plugin API ${plugin.apiVersion}, and this mcpstore has ${apiVersion}. Upgrade mcpstore.`
    }
    const rival = infos.get(`${kind} ${plugin.name}`)
    return rival && `${what} is already registered by ${rival.origin}. Remove or rename one of them.`
  }

  const add: RegistryService["add"] = Effect.fnUntraced(function* (kind, plugin) {
    const origin = yield* Origin
    const id = `${kind} ${plugin.name}`
    const register = Effect.suspend(() => {
      const message = refusal(kind, plugin, origin)
      if (message !== undefined) return Effect.fail(new PluginError({ message }))
      tables[kind].set(plugin.name, plugin)
      infos.set(id, { kind, name: plugin.name, origin })
      return Effect.sync(changed)
    })
    yield* Effect.acquireRelease(register, () =>
      Effect.sync(() => {
        tables[kind].delete(plugin.name)
        infos.delete(id)
        changed()
      }),
    )
  })

  return {
    add,
    all: (kind) => [...tables[kind].values()],
    list: () => [...infos.values()],
    revision: () => revision,
    subscribe: (listener) => (listeners.add(listener), () => void listeners.delete(listener)),
  }
}

/** The plugins of one store. */
export class Registry extends Context.Service<Registry, RegistryService>()("mcpstore/Registry") {
  static readonly layer: Layer.Layer<Registry> = Layer.sync(Registry, make)
}

/** The layer behind `Transport.layer` and its three siblings. */
export const registering = <K extends PluginKind, E, R>(
  kind: K,
  build: Effect.Effect<Kinds[K], E, R>,
): Plugin<E, Exclude<R, Scope.Scope>> =>
  Layer.effectDiscard(Effect.flatMap(build, (plugin) => Registry.use((registry) => registry.add(kind, plugin))))
