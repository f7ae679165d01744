import {
  type Booted,
  Catalog,
  type CatalogService,
  Events,
  type StoreContext,
  toPromise,
  untilListed,
} from "@mcpstore/kernel"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import { type HeldCalls, makeHeldCalls } from "./heldCalls.js"
import { makeTasks, type Tasks } from "./tasks.js"

/** What the clients of one gateway share. */
export interface Backend extends Booted {
  readonly catalog: CatalogService
  readonly warn: (message: string) => void
  readonly held: HeldCalls
  readonly tasks: Tasks
  /** Ends every call that has outlived its request. */
  readonly cancelAll: () => void
  /** Resolves once a view's lists are worth showing. */
  readonly warm: (agent: string | undefined) => Promise<void>
}

/** Many clients list only once, so just after the start a list waits for the servers, up to this age of the gateway. */
const WARM_UP_MS = 10_000

/** The largest message that a client may send. */
export const MAX_MESSAGE_BYTES = 10 * 1024 * 1024

export const contextOf = ({ store }: Booted, agent: string | undefined): StoreContext =>
  agent === undefined ? store.forStore() : store.forAgent(agent)

export const makeBackend = (booted: Booted): Backend => {
  const warmAt = performance.now() + WARM_UP_MS
  const warm: Backend["warm"] = async (agent) => {
    const left = warmAt - performance.now()
    if (left > 0)
      await toPromise(Effect.timeoutOption(Effect.provideContext(untilListed(agent), booted.services), left))
  }
  const [catalog, { warn }] = [Context.get(booted.services, Catalog), Context.get(booted.services, Events)]
  const [held, tasks] = [makeHeldCalls(), makeTasks()]
  const cancelAll = (): void => {
    held.cancelAll()
    tasks.cancelAll()
  }
  return { ...booted, catalog, warn, held, tasks, cancelAll, warm }
}
