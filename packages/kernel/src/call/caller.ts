import type { VisibleService } from "../catalog/VisibleService.js"
import type { PlainObject } from "../model/json.js"
import { toMillis } from "../model/limits.js"
import type { RelayOptions, RequestOptions } from "../model/mcp.js"
import type { Host } from "../runtime/Host.js"
import type { Caller } from "../protocol/inputs.js"
import type { Instance } from "../service/Instance.js"

/** A caller's callback runs while the wire is being read, so it must not throw into that. */
export const guarded = <A>(host: Host, name: string, callback: (value: A) => void): ((value: A) => void) => {
  return (value) => {
    try {
      callback(value)
    } catch (error) {
      host.warn(`${name} threw: ${String(error)}`)
    }
  }
}

export const callerOf = (
  host: Host,
  agent: string | undefined,
  member: VisibleService,
  options: RelayOptions,
  meta?: PlainObject,
): Caller => ({
  agent,
  service: member.name,
  onElicitation: options.onElicitation ?? host.inputs.onElicitation,
  onSampling: options.onSampling ?? host.inputs.onSampling,
  onProgress: options.onProgress && guarded(host, "onProgress", options.onProgress),
  onLog: options.onLog && guarded(host, "onLog", options.onLog),
  logsTo: options.onLog,
  relay: options.relay,
  meta: meta ? { ...options.meta, ...meta } : options.meta,
})

export const timeoutOf = (instance: Instance, { timeoutMs }: RequestOptions): number =>
  timeoutMs === undefined ? instance.service.policy.callTimeoutMs : toMillis(timeoutMs / 1000)
