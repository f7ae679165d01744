// The types of a list of plugins in which one may provide a service to those after it.
import type { Registry } from "@mcpstore/kernel"
import type * as Layer from "effect/Layer"

export type PluginList = ReadonlyArray<Layer.Layer<never, unknown, unknown>>

/** What the plugins need that none before them provides. */
export type Needs<List extends PluginList, Have = Registry> = List extends readonly [
  infer First extends PluginList[number],
  ...infer Rest extends PluginList,
]
  ? Exclude<Layer.Services<First>, Have> | Needs<Rest, Have | Layer.Success<First>>
  : Exclude<Layer.Services<List[number]>, Have>

export type WithPlugins<Options, List extends PluginList> = Omit<Options, "plugins"> & { readonly plugins: List }

/** Fits only a list that needs nothing from outside. */
export type SelfContained<List extends PluginList> = [Needs<List>] extends [never]
  ? unknown
  : { readonly "a plugin needs a service that none before it provides": Needs<List> }
