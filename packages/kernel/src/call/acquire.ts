import * as Effect from "effect/Effect"
import { type Connection, endOf } from "../protocol/Connection.js"
import type { Instance } from "../service/Instance.js"
import { isDown } from "../service/progress.js"
import { unavailable } from "./failures.js"

export const usable = ({ serving }: Instance): Connection | undefined =>
  serving && endOf(serving.connection) === undefined ? serving.connection : undefined

/** The serving connection. It waits while the service is coming up, and fails at once if it is down. */
export const acquire = Effect.fnUntraced(function* (instance: Instance, service: string, agent: string | undefined) {
  for (;;) {
    instance.demand()
    const connection = usable(instance)
    if (connection) return connection
    if (isDown(instance)) return yield* unavailable(instance, service, agent)
    const { serving } = instance
    yield* instance.signal.until(() => instance.serving !== serving || isDown(instance))
  }
})
