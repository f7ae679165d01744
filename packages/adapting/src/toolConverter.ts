import type { AdapterContext, ToolHandle } from "@mcpstore/kernel/contracts"
import { makeModelTool, type ModelTool } from "./ModelTool.js"
import { type AdapterOptions, type Settings, settingsOf } from "./options.js"

/** The converted tools by name, in the view's order. It is the same Map until the view or the options change. */
export type ToolConverter<T> = (
  handles: ReadonlyArray<ToolHandle>,
  options: AdapterOptions | undefined,
  context: AdapterContext,
) => ReadonlyMap<string, T>

interface Cache<T> {
  readonly tools: WeakMap<ToolHandle, T>
  readonly lists: WeakMap<ReadonlyArray<ToolHandle>, ReadonlyMap<string, T>>
}

const OPENAI_TOOL_LIMIT = 128

const kept = <K, V>(
  store: { get(key: K): V | undefined; set(key: K, value: V): unknown },
  key: K,
  make: () => V,
): V => {
  let value = store.get(key)
  if (value === undefined) store.set(key, (value = make()))
  return value
}

/** Stands in for a callback that was not given. */
const absent = {}

/**
 * The common part of a framework adapter. `make` wraps one tool for the framework, and runs once for each tool and
 * set of options. `defaults` are the adapter's own, under those that the user gives.
 */
export const toolConverter = <T extends object>(
  make: (tool: ModelTool) => T,
  defaults: AdapterOptions = {},
): ToolConverter<T> => {
  // Callbacks are weak keys: one that is written inline in a request handler takes its tools with it.
  const caches = new WeakMap<object, WeakMap<object, Map<string, Cache<T>>>>()

  const cacheFor = ({ onProgress, approval, profile, enhanceDescriptions, media }: Settings): Cache<T> => {
    const byApproval = kept(caches, onProgress ?? absent, () => new WeakMap<object, Map<string, Cache<T>>>())
    const byRest = kept(
      byApproval,
      typeof approval === "function" ? approval : absent,
      () => new Map<string, Cache<T>>(),
    )
    const key = [profile, enhanceDescriptions, approval === true, ...media].join()
    return kept(byRest, key, () => ({ tools: new WeakMap(), lists: new WeakMap() }))
  }

  return (handles, options, context) => {
    const settings = settingsOf(options, defaults)
    const { tools, lists } = cacheFor(settings)
    return kept(lists, handles, () => {
      if (handles.length > OPENAI_TOOL_LIMIT)
        context.warn(
          `An adapter lists more than ${OPENAI_TOOL_LIMIT} tools, which is the most that OpenAI takes in a request. Narrow the view with includeTools if you use OpenAI.`,
        )
      const convert = (handle: ToolHandle): T =>
        kept(tools, handle, () => make(makeModelTool(handle, settings, context)))
      return new Map(handles.map((handle) => [handle.name, convert(handle)]))
    })
  }
}
