const refuse = (): never => {
  throw new TypeError("A live list of tools cannot be changed. Pass your own tools to live().")
}

/**
 * An array that reads the view each time it is looked at, as the SDK does at each turn.
 * It subscribes to nothing, so it needs no closing. Of two tools with one name, the caller's own is kept.
 */
export const liveList = <Tool extends { readonly name: string }>(
  current: () => ReadonlyMap<string, Tool>,
  own: ReadonlyArray<Tool>,
): Array<Tool> => {
  let listed: ReadonlyMap<string, Tool> | undefined
  let list: Array<Tool> = []

  const look = (): Array<Tool> => {
    const tools = current()
    if (tools === listed) return list
    const taken = new Set(own.map(({ name }) => name))
    listed = tools
    list = [...own, ...[...tools.values()].filter(({ name }) => !taken.has(name))]
    return list
  }

  return new Proxy<Array<Tool>>([], {
    get: (_, key) => {
      const now = look()
      // The SDK may wait between two items of a loop, and must not skip one if the view changes then.
      return key === Symbol.iterator ? () => now.values() : Reflect.get(now, key)
    },
    has: (_, key) => key in look(),
    ownKeys: () => Reflect.ownKeys(look()),
    getOwnPropertyDescriptor: (_, key) => Reflect.getOwnPropertyDescriptor(look(), key),
    set: refuse,
    defineProperty: refuse,
    deleteProperty: refuse,
  })
}
