import type { ToolSet } from "ai"

type Tool = ToolSet[string]

/**
 * A tool set that reads the view each time it is looked at, as the SDK does at each step.
 * It subscribes to nothing, so it needs no closing.
 */
export const liveSet = <Own extends ToolSet>(current: () => ReadonlyMap<string, Tool>, own: Own): Own & ToolSet => {
  // A tool that has left the view is no longer listed, but is still found by name: it formats the result of a call that
  // was in flight, and tells a model that calls it again that it is gone.
  const known = new Map<string, Tool>()
  let listed: ReadonlyMap<string, Tool> | undefined

  const look = (): ReadonlyMap<string, Tool> => {
    const tools = current()
    if (tools !== listed) for (const [name, tool] of tools) known.set(name, tool)
    listed = tools
    return tools
  }

  const find = (target: object, name: string | symbol): Tool | undefined =>
    typeof name === "symbol" || Object.hasOwn(target, name) ? undefined : (look().get(name) ?? known.get(name))

  return new Proxy(
    { ...own },
    {
      get: (target, name) => find(target, name) ?? Reflect.get(target, name),
      has: (target, name) => find(target, name) !== undefined || name in target,
      ownKeys: (target) => [...new Set([...Reflect.ownKeys(target), ...look().keys()])],
      getOwnPropertyDescriptor: (target, name) => {
        const value = find(target, name)
        if (!value) return Reflect.getOwnPropertyDescriptor(target, name)
        return { value, enumerable: listed?.has(String(name)), configurable: true, writable: true }
      },
      set: (target, name, value) => Reflect.set(target, name, value),
    },
  )
}
