import type * as Mcp from "@modelcontextprotocol/client"
import * as Effect from "effect/Effect"
import {
  CallInterrupted,
  CallTimeout,
  InvalidArguments,
  LoginRequired,
  ProtocolError,
  type RequestError,
  ServiceUnavailable,
} from "../model/errors.js"
import { mapStrings, type PlainObject } from "../model/json.js"
import type { StopReason } from "../model/service.js"
import { quote } from "../model/suggest.js"
import type { Failure } from "../protocol/Channel.js"
import { ABANDONED_MS, type Connection, endOf } from "../protocol/Connection.js"
import type { Caller } from "../protocol/inputs.js"
import { demand, goalOf, type Instance } from "../service/Instance.js"

export interface Request<E> {
  readonly method: string
  readonly params: PlainObject
  readonly caller: Caller
  readonly timeoutMs: number
  /** The definition of the tool being called. */
  readonly tool?: () => Mcp.Tool | undefined
  /** Run after any wait, since access may have been revoked meanwhile. */
  readonly authorise: () => Effect.Effect<unknown, E>
}

const MAX_RESENDS = 3

const advice: Readonly<Record<StopReason, string>> = {
  disabled: "is disabled in the config",
  stopped: "was stopped. Restart it",
  misconfigured: "is misconfigured",
  "needs-login": "needs a login. Run `mcpstore login`, or call beginLogin",
  "gave-up": "is down, and reconnecting was given up. Restart it",
  lazy: "has not been started",
  idle: "is idle",
  removed: "was removed from the config",
  closed: "cannot be used, because the store is closed",
}

/** Why an instance cannot take a request now. `service` is its name in the caller's view. */
export const unavailable = (instance: Instance, service: string): ServiceUnavailable | LoginRequired => {
  const goal = goalOf(instance)
  const { state, error } = instance.health
  const what = typeof goal === "string" ? advice[goal] : `is ${state}, and will be tried again`
  const message = `Service ${quote(service)} ${what}${error ? `. Cause: ${error}` : "."}`
  return goal === "needs-login" ? new LoginRequired({ service, message }) : new ServiceUnavailable({ service, message })
}

export const errorFor = (
  failure: Failure,
  { output }: Connection,
  service: string,
): RequestError | InvalidArguments => {
  const [who, cause] = [`Service ${quote(service)}`, output.redact(failure.message)]
  switch (failure.kind) {
    case "rpc": {
      const rpc = { code: failure.code, message: cause, data: mapStrings(failure.data, output.redact) }
      return new ProtocolError({ service, rpc, message: `${who} answered with error ${failure.code}: ${cause}` })
    }
    case "malformed":
      return new ProtocolError({ service, message: `${who} gave no usable answer: ${cause}` })
    case "invalid":
      return new InvalidArguments({ message: `The arguments for service ${quote(service)} are not JSON: ${cause}` })
    case "loginRequired":
      return new LoginRequired({ service, message: `${who} ${advice["needs-login"]}. Cause: ${cause}` })
    case "closed":
      return new CallInterrupted({
        service,
        message: `${who} got the call but did not answer: ${cause}. It may have taken effect, so it was not sent again.`,
      })
    default:
      return new ServiceUnavailable({ service, message: `${who} did not take the call: ${cause}` })
  }
}

const usable = ({ serving }: Instance): Connection | undefined =>
  serving && endOf(serving.connection) === undefined ? serving.connection : undefined

const isDown = (instance: Instance): boolean =>
  instance.health.state === "unreachable" || typeof goalOf(instance) === "string"

/** The serving connection. It waits while the service is coming up, and fails at once if it is down. */
export const acquire = Effect.fnUntraced(function* (instance: Instance, service: string) {
  for (;;) {
    demand(instance)
    const connection = usable(instance)
    if (connection) return connection
    if (isDown(instance)) return yield* unavailable(instance, service)
    const { serving } = instance
    yield* instance.signal.until(() => instance.serving !== serving || isDown(instance))
  }
})

/** Sends one request. It is sent again only where the server provably did not act on it. */
export const request = <E>(
  instance: Instance,
  what: Request<E>,
): Effect.Effect<PlainObject, RequestError | InvalidArguments | E> => {
  const { host, signal } = instance
  const { caller, timeoutMs } = what
  const { service } = caller
  let sentOn: Connection | undefined
  let place = 0

  const finish = ({ notes }: Connection): void => {
    if (notes.callers.take(place)) instance.activeCalls--
    instance.lastUsed = host.now()
    // Only a drain and the idle timer wait for the last call to end.
    const awaited = instance.retiring > 0 || instance.service.policy.idleMs !== undefined
    if (awaited && notes.callers.size === 0) signal.notify()
  }

  const abandon = (connection: Connection): void => {
    const { notes, channel } = connection
    const { abandoned } = notes
    const heard = channel.heard()
    if (notes.unanswered?.heard !== heard) notes.unanswered = { heard, due: host.now() + timeoutMs }
    for (const [earlier, time] of abandoned) {
      if (host.now() - time < ABANDONED_MS) break
      abandoned.delete(earlier)
    }
    abandoned.set(caller, host.now())
    finish(connection)
  }

  const send = (resends: number): Effect.Effect<PlainObject, RequestError | InvalidArguments | E> =>
    Effect.suspend(() => {
      const connection = instance.dormant ? undefined : usable(instance)
      sentOn = connection
      if (!connection)
        return acquire(instance, service).pipe(Effect.andThen(what.authorise), Effect.andThen(send(resends)))

      const { notes, session } = connection
      place = notes.callers.add(caller)
      instance.activeCalls++
      return Effect.matchEffect(
        session.request(what.method, what.params, caller, session.routesByHeader ? what.tool?.() : undefined),
        {
          onSuccess: (result) => ((sentOn = undefined), finish(connection), Effect.succeed(result)),
          onFailure: (failure) => {
            const { kind, message } = failure
            const untouched = kind === "notSent" || kind === "sessionExpired"
            if (untouched) notes.expired ??= message
            notes.suspect ||= kind === "closed" || kind === "refused" || kind === "loginRequired"
            sentOn = undefined
            finish(connection)
            signal.notify()
            if (!untouched || resends >= MAX_RESENDS) return Effect.fail(errorFor(failure, connection, service))
            return send(kind === "sessionExpired" ? MAX_RESENDS : resends + 1)
          },
        },
      )
    })

  const expire = (): CallTimeout | ServiceUnavailable => {
    const limit = `${timeoutMs / 1000} s`
    if (!sentOn) {
      const { message } = unavailable(instance, service)
      return new ServiceUnavailable({ service, message: `The call was not sent within ${limit}. ${message}` })
    }
    Object.assign(sentOn.notes, { timedOut: true, suspect: true })
    signal.notify()
    const message = `Service ${quote(service)} did not answer within ${limit}, so the call was cancelled. If it needs longer, raise callTimeoutSeconds.`
    return new CallTimeout({ service, message })
  }

  const sending = Effect.onInterrupt(send(0), () => Effect.sync(() => sentOn && abandon(sentOn)))
  return host.deadline(sending, timeoutMs, expire)
}
