import type { EventBus } from "../model/EventBus.js"
import { toMillis } from "../model/limits.js"
import type { InputHandlers, RequestOptions } from "../model/mcp.js"
import type { Caller } from "../protocol/inputs.js"
import type { Instance } from "../service/Instance.js"
import { type Call, partyOf } from "./Call.js"

/** A caller's callback runs while the wire is being read, so it must not throw into that. */
export const guarded =
  <A>({ warn }: EventBus, name: string, callback: (value: A) => void) =>
  (value: A): void => {
    try {
      callback(value)
    } catch (error) {
      warn(`${name} threw: ${String(error)}`)
    }
  }

export const callerOf = (call: Call, inputs: InputHandlers, events: EventBus): Caller => {
  const { agent, tenant, user, service, options } = call
  return {
    agent,
    tenant,
    user,
    party: partyOf(call),
    service: service.name,
    onElicitation: options.onElicitation ?? inputs.onElicitation,
    onSampling: options.onSampling ?? inputs.onSampling,
    onProgress: options.onProgress && guarded(events, "onProgress", options.onProgress),
    onLog: options.onLog && guarded(events, "onLog", options.onLog),
    logsTo: options.onLog,
    relay: options.relay,
    meta: options.meta,
  }
}

export const timeoutOf = ({ state }: Instance, { timeoutMs }: RequestOptions): number =>
  timeoutMs === undefined ? state.service.policy.callTimeoutMs : toMillis(timeoutMs / 1000)
