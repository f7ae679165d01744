import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import type * as Exit from "effect/Exit"
import { unresolved } from "../catalog/Directory.js"
import { allows, type VisibleService } from "../catalog/VisibleService.js"
import { type CallError, InvalidArguments, isStoreError, messageOf, ToolNotFound } from "../model/errors.js"
import type { Happening } from "../model/events.js"
import { isList, isPlainObject, mapStrings, type PlainObject } from "../model/json.js"
import type { Arguments, CallToolResult, Listing, RequestOptions } from "../model/mcp.js"
import type { CallRecord } from "../model/monitoring.js"
import { redactor } from "../model/secrets.js"
import { quote } from "../model/suggest.js"
import type { Instance } from "../service/Instance.js"
import { request } from "../call/send.js"
import { callerOf, timeoutOf } from "../call/caller.js"
import type { Kernel } from "./Kernel.js"
import { lookUp } from "../call/resolve.js"
import { validateArguments } from "../call/validate.js"

/** A tool by the names that outlive any connection: the local service name and the server's own tool name. */
export interface ToolAddress {
  readonly name: string
  readonly service: string
  readonly originalName: string
}

type RawTool = Listing["tools"][number]

const indexes = new WeakMap<Listing, ReadonlyMap<string, RawTool>>()

const rawTool = (listing: Listing, name: string): RawTool | undefined => {
  let index = indexes.get(listing)
  if (!index) indexes.set(listing, (index = new Map(listing.tools.map((tool) => [tool.name, tool]))))
  return index.get(name)
}

/** The service behind an address, if the view may call that tool right now. */
const memberFor = (
  { host }: Kernel,
  agent: string | undefined,
  { service, originalName }: ToolAddress,
): VisibleService | undefined => {
  const member = host.catalog.view(agent).members.get(service)
  if (!member || !allows(member, originalName)) return undefined
  return member.listing && !rawTool(member.listing, originalName) ? undefined : member
}

const gone = ({ name }: ToolAddress): ToolNotFound =>
  new ToolNotFound({ message: `The tool ${quote(name)} is no longer available.` })

const hasContent = (result: PlainObject): result is CallToolResult => isList(result.content)

/** A server that gives only structured content may leave the other out. */
const asResult = (result: PlainObject): CallToolResult => (hasContent(result) ? result : { ...result, content: [] })

const outcomeOf = (exit: Exit.Exit<CallToolResult, CallError>): Pick<CallRecord, "outcome" | "error"> => {
  if (exit._tag === "Success") return { outcome: exit.value.isError === true ? "toolError" : "ok" }
  const error = Cause.squash(exit.cause)
  return isStoreError(error) ? { outcome: error.code, error: messageOf(error) } : { outcome: "aborted" }
}

const payloadsOf = (instance: Instance, args: Arguments, exit: Exit.Exit<CallToolResult, CallError>): object => {
  const redact = instance.serving?.connection.output.redact ?? redactor(instance.target?.launch.secrets ?? [])
  if (exit._tag === "Success") return { arguments: mapStrings(args, redact), result: mapStrings(exit.value, redact) }
  return outcomeOf(exit).outcome === "InvalidArguments" ? {} : { arguments: mapStrings(args, redact) }
}

let lastCallId = 0

/** Calls the tool at an address. Each call resolves and authorises afresh. */
export const callAddress = (
  kernel: Kernel,
  agent: string | undefined,
  address: ToolAddress,
  args: Arguments,
  options: RequestOptions,
): Effect.Effect<CallToolResult, CallError> =>
  Effect.suspend(() => {
    const { host, fleet, monitors } = kernel
    const { name, originalName } = address
    const member = memberFor(kernel, agent, address)
    const instance = member && fleet.use(member.key, agent)
    if (!instance) return gone(address)
    if (!isPlainObject(args))
      return new InvalidArguments({ message: `The arguments of ${quote(name)} must be an object.` })

    const call = { callId: ++lastCallId, service: member.key, tool: originalName, agent }
    const began = performance.now()
    const tool = (): RawTool | undefined => instance.listing && rawTool(instance.listing, originalName)
    const sending = request(instance, {
      method: "tools/call",
      params: { name: originalName, arguments: args },
      caller: callerOf(host, agent, member, options, monitors.callStarted(call)),
      timeoutMs: timeoutOf(instance, options),
      tool,
      authorise: () => (memberFor(kernel, agent, address)?.key === member.key ? Effect.void : gone(address)),
    })
    const checked = instance.service.policy.validateArguments ? tool() : undefined

    const calling = checked ? Effect.andThen(validateArguments(name, checked, args), sending) : sending
    return Effect.onExit(Effect.map(calling, asResult), (exit) => {
      const { callId, service } = call
      const durationMs = performance.now() - began
      const event: Happening = {
        type: "toolCalled",
        callId,
        service,
        tool: originalName,
        agent,
        durationMs,
        outcome: "ok",
      }
      if (exit._tag === "Failure" || exit.value.isError === true) Object.assign(event, outcomeOf(exit))
      if (host.monitoring().recordPayloads) Object.assign(event, payloadsOf(instance, args, exit))
      host.emit(event)
      return Effect.void
    })
  })

/** Calls a tool by its listed name, or by a server's own name for it if that is unique in the view. */
export const callTool = (
  kernel: Kernel,
  agent: string | undefined,
  name: string,
  args: Arguments = {},
  options: RequestOptions = {},
): Effect.Effect<CallToolResult, CallError> =>
  Effect.flatMap(
    lookUp(kernel, agent, {
      name,
      timeoutMs: options.timeoutMs,
      find: (view) => {
        const found = view.toolDirectory().find(name)
        return found.length === 1 ? found[0] : undefined
      },
      failure: (view) => unresolved(view.toolDirectory(), "tool", name),
    }),
    ({ member, raw }) =>
      callAddress(kernel, agent, { name, service: member.name, originalName: raw.name }, args, options),
  )
