import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import type * as Exit from "effect/Exit"
import { Monitors } from "../extensions/Monitors.js"
import { type CallError, isStoreError, messageOf } from "../model/errors.js"
import { Events } from "../model/EventBus.js"
import type { EventOf } from "../model/events.js"
import { exactJson, mapStrings, type PlainObject } from "../model/json.js"
import { redactor } from "../model/secrets.js"
import { Fleet } from "../service/Fleet.js"
import { RunSettings } from "../service/RunSettings.js"
import type { Call, Handler } from "./Call.js"

type Outcome = Exit.Exit<PlainObject, CallError>

/** A name that no server has listed is the caller's own text, and may be of any length. */
const NAME_CHARS = 200

const outcomeOf = (exit: Outcome): Pick<EventOf<"toolCalled">, "outcome" | "error"> => {
  if (exit._tag === "Success") return { outcome: exit.value.isError === true ? "toolError" : "ok" }
  const error = Cause.squash(exit.cause)
  return isStoreError(error) ? { outcome: error.code, error: messageOf(error) } : { outcome: "aborted" }
}

let lastCallId = 0

/** Stands around the stages, so that a tool call is recorded once, whatever its outcome. */
export type Recorder = (call: Call, handler: Handler) => Effect.Effect<PlainObject, CallError>

export const makeRecord: Effect.Effect<Recorder, never, Monitors | Events | Fleet | RunSettings> = Effect.gen(
  function* () {
    const [monitors, { emit }, fleet, { monitoring }] = [
      yield* Monitors,
      yield* Events,
      yield* Fleet,
      yield* RunSettings,
    ]

    const payloadsOf = ({ service, agent, arguments: args }: Call, exit: Outcome): object => {
      const instance = fleet.find(service.key, agent)
      const redact =
        instance?.serving?.connection.output.redact ?? redactor(instance?.state.target?.launch.secrets ?? [])
      if (exit._tag === "Success")
        return { arguments: exactJson.withNumbers(mapStrings(args, redact)), result: mapStrings(exit.value, redact) }
      // They may not even be JSON. And with the service gone, so is the knowledge of what to mask.
      return !instance || outcomeOf(exit).outcome === "InvalidArguments"
        ? {}
        : { arguments: exactJson.withNumbers(mapStrings(args, redact)) }
    }

    return (call, handler) => {
      if (call.method !== "tools/call") return handler(call)
      const { agent, options } = call
      const [callId, service, tool] = [++lastCallId, call.service.key, call.target.slice(0, NAME_CHARS)]
      const began = performance.now()
      const meta = monitors.callStarted({ callId, service, tool, agent, meta: options.meta })
      const traced = meta ? { ...call, options: { ...options, meta: { ...options.meta, ...meta } } } : call

      return Effect.onExit(handler(traced), (exit) => {
        const durationMs = performance.now() - began
        const event = { type: "toolCalled", callId, service, tool, agent, durationMs, outcome: "ok" } as const
        const plain = exit._tag === "Success" && exit.value.isError !== true
        const ended = plain ? event : { ...event, ...outcomeOf(exit) }
        emit(monitoring().recordPayloads ? { ...ended, ...payloadsOf(call, exit) } : ended)
        return Effect.void
      })
    }
  },
)
