import * as Effect from "effect/Effect"
import { Connector } from "./Connector.js"
import { Fleet } from "./Fleet.js"

/** Opens a connection of its own to a service and closes it again. It gives the protocol version, or fails with why. */
export const trialHandshake = Effect.fnUntraced(function* (
  key: string,
): Effect.fn.Return<string, string, Fleet | Connector> {
  const [fleet, connector] = [yield* Fleet, yield* Connector]
  const instance = fleet.find(key, undefined)
  const launch = instance?.state.service.launch
  const [route] = launch?.routes ?? []
  if (!instance || !launch || !route) return yield* Effect.fail("the service has no valid definition")
  const given = connector.contextFor(instance, launch, route)
  return yield* connector.connect(route, given).pipe(
    Effect.mapBoth({
      onFailure: ({ message }) => given.output.redact(message),
      onSuccess: ({ session }) => session.protocolVersion ?? "",
    }),
    Effect.scoped,
  )
})
