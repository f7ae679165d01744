import * as Effect from "effect/Effect"
import { controlled } from "../config/write/serviceEdits.js"
import { LoginRequired, NotPermitted } from "../model/errors.js"
import { quote } from "../model/suggest.js"
import type { ConnectError, Login, TransportContext } from "../plugin/Transport.js"
import { forgetListing, type Instance, react, retarget } from "../service/Instance.js"
import { unavailable } from "../call/send.js"
import { credentialsKey } from "../sources/stateKeys.js"
import { surroundingsOf } from "../service/connectContext.js"
import { awaitServices, type ControlError } from "./control.js"
import type { Kernel } from "./Kernel.js"

export interface Logins {
  /** Gives the address that the user must open, or nothing if the login needed no visit. */
  readonly beginLogin: (
    name: string,
    options: { readonly redirectUri: string },
  ) => Effect.Effect<{ readonly url: string | undefined }, ControlError>
  /** Takes the address that the user's browser came back to, and connects. */
  readonly finishLogin: (name: string, callbackUrl: string | URL) => Effect.Effect<void, ControlError>
  /** Forgets the service's credentials. */
  readonly logout: (name: string) => Effect.Effect<void, ControlError>
}

export const makeLogins = (kernel: Kernel, agent: string | undefined): Logins => {
  const { host, fleet } = kernel

  const instanceOf = Effect.fnUntraced(function* (name: string) {
    const service = yield* controlled(host.catalog.desired(), agent, name)
    return yield* Effect.orDie(Effect.fromNullishOr(fleet.find(service.name, undefined)))
  })

  const withLogin = Effect.fnUntraced(function* <A>(
    instance: Instance,
    name: string,
    work: (login: Login<unknown>, options: unknown, context: TransportContext) => Effect.Effect<A, ConnectError>,
  ) {
    const launch = instance.target?.launch
    if (!launch) return yield* unavailable(instance, name)
    const route = launch.routes.find(({ transport }) => transport.login)
    if (!route?.transport.login)
      return yield* new NotPermitted({ message: `Service ${quote(name)} has a transport with no login.` })
    const { context, output } = surroundingsOf(instance, launch, route)
    return yield* Effect.mapError(
      work(route.transport.login, route.options, context),
      ({ message }) =>
        new LoginRequired({ service: name, message: `The login to ${quote(name)} failed: ${output.redact(message)}` }),
    )
  })

  /** The lists and the session were another identity's, so nothing of them is kept. */
  const reconnect = (key: string): Effect.Effect<void> =>
    Effect.suspend(() => {
      for (const instance of fleet.all(key)) {
        if (!instance.target || instance.hold === "stopped") continue
        instance.hold = "needs-login"
        react(instance)
        forgetListing(instance)
        retarget(instance, instance.target.launch)
        react(instance)
      }
      return awaitServices(kernel, [key])
    })

  return {
    beginLogin: Effect.fnUntraced(function* (name, { redirectUri }) {
      const instance = yield* instanceOf(name)
      const url = yield* withLogin(instance, name, (login, options, context) =>
        login.begin(options, context, redirectUri),
      )
      if (url === undefined) yield* reconnect(instance.key)
      return { url }
    }),
    finishLogin: Effect.fnUntraced(function* (name, callbackUrl) {
      const instance = yield* instanceOf(name)
      yield* withLogin(instance, name, (login, options, context) => login.finish(options, context, String(callbackUrl)))
      yield* reconnect(instance.key)
    }),
    logout: Effect.fnUntraced(function* (name) {
      const { key, target } = yield* instanceOf(name)
      const record = credentialsKey(host.tenant, key)
      // Without the lock, a refresh in progress would write the login back.
      yield* Effect.mapError(
        Effect.scoped(Effect.andThen(host.state.lock(record), host.state.write("credentials", record, undefined))),
        ({ message }) =>
          new NotPermitted({ message: `The credentials of ${quote(name)} could not be removed: ${message}` }),
      )
      if (target?.launch.routes.some(({ transport }) => transport.login)) yield* reconnect(key)
    }),
  }
}
