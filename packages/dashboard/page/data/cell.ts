import { useLayoutEffect, useState } from "preact/hooks"

/** A value that outlives the components that show it. */
export interface Cell<A> {
  readonly get: () => A
  readonly set: (value: A) => void
  /** A hook: gives the value, and renders again when it changes. */
  readonly use: () => A
}

export const makeCell = <A>(initial: A): Cell<A> => {
  let value = initial
  const listeners = new Set<() => void>()
  return {
    get: () => value,
    set: (next) => {
      if (Object.is(next, value)) return
      value = next
      for (const listener of listeners) listener()
    },
    use: () => {
      const [, rerender] = useState({})
      useLayoutEffect(() => {
        const listener = (): void => rerender({})
        listeners.add(listener)
        return () => void listeners.delete(listener)
      }, [])
      return value
    },
  }
}
