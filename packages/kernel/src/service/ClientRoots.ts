import * as Context from "effect/Context"
import { sameValue } from "../model/json.js"
import type { RootList, Roots } from "../protocol/roots.js"

/** The roots that a gateway's clients have told, for the services with `roots: "client"`. */
export class ClientRoots extends Context.Service<
  ClientRoots,
  {
    /** Says whether that is news. */
    readonly set: (agent: string | undefined, roots: RootList) => boolean
    /** Those of an agent's own instance. A shared one has any only in a store with a single client. */
    readonly of: (agent: string | undefined) => Roots | undefined
  }
>()("mcpstore/ClientRoots") {}

export const makeClientRoots = (soleClient: boolean): ClientRoots["Service"] => {
  const known = new Map<string | undefined, RootList>()
  const watchers = new Set<{ readonly whose: string | undefined; readonly changed: () => void }>()
  const whoseOf = (agent: string | undefined): string | undefined => (soleClient ? undefined : agent)
  return {
    set: (agent, roots) => {
      const whose = whoseOf(agent)
      if (sameValue(known.get(whose), roots)) return false
      known.set(whose, roots)
      for (const watcher of watchers) if (watcher.whose === whose) watcher.changed()
      return true
    },
    of: (agent) => {
      if (!soleClient && agent === undefined) return undefined
      const watch: Roots["watch"] = (changed) => {
        const watcher = { whose: whoseOf(agent), changed }
        watchers.add(watcher)
        return () => void watchers.delete(watcher)
      }
      return { current: () => known.get(whoseOf(agent)), watch }
    },
  }
}
