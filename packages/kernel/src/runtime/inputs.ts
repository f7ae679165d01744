import type * as Mcp from "@modelcontextprotocol/client"
import type { Asker, InputHandlers, RequestOptions } from "../model/mcp.js"

/** A request in flight, and who made it. Its handlers are the call's own, or else the store's. */
export interface Caller extends RequestOptions {
  readonly agent: string | undefined
  /** The service's name in the caller's view. */
  readonly service: string
}

/** Only what can be answered is advertised. */
export const capabilitiesFor = (
  { onElicitation, onSampling }: InputHandlers,
  relay: boolean,
): Mcp.ClientCapabilities => ({
  ...((relay || onElicitation) && { elicitation: { form: { applyDefaults: true }, url: {} } }),
  ...((relay || onSampling) && { sampling: {} }),
})

/**
 * On a legacy connection, nothing in a server's request or log says which call caused it. It is attributed only if
 * every call that could have would send it to the same place.
 */
export const certainCaller = (
  suspects: Iterable<Caller>,
  handler: keyof InputHandlers | "onLog",
): Caller | undefined => {
  const [first, ...rest] = suspects
  return rest.every((other) => other.agent === first?.agent && other[handler] === first?.[handler]) ? first : undefined
}

const askerOf = ({ service, agent }: Caller, signal: AbortSignal): Asker => ({
  service,
  signal,
  ...(agent !== undefined && { agent }),
})

const unanswerable = (what: string): Error =>
  new Error(`The server asked for ${what}, and the caller has no handler for it.`)

/** Has the SDK's client, which checks them, pass a legacy server's requests to the caller that caused them. */
export const routeRequests = (
  client: Mcp.Client,
  capabilities: Mcp.ClientCapabilities,
  callerFor: (handler: keyof InputHandlers) => Caller | undefined,
): void => {
  const caller = (handler: keyof InputHandlers): Caller => {
    const found = callerFor(handler)
    if (!found) throw new Error("This connection is shared, and it is not certain which caller the request is for.")
    return found
  }
  if (capabilities.elicitation) {
    client.setRequestHandler("elicitation/create", ({ params }, { mcpReq }) => {
      const to = caller("onElicitation")
      if (!to.onElicitation) throw unanswerable("elicitation")
      return to.onElicitation(params, askerOf(to, mcpReq.signal))
    })
  }
  if (capabilities.sampling) {
    client.setRequestHandler("sampling/createMessage", ({ params }, { mcpReq }) => {
      const to = caller("onSampling")
      if (!to.onSampling) throw unanswerable("sampling")
      return to.onSampling(params, askerOf(to, mcpReq.signal))
    })
  }
}

/** Answers one entry of a modern `input_required` result. */
export const answer = async (request: unknown, caller: Caller, signal: AbortSignal): Promise<unknown> => {
  const { isSpecType } = await import("@modelcontextprotocol/client")
  if (isSpecType.ElicitRequest(request)) {
    if (!caller.onElicitation) throw unanswerable("elicitation")
    return caller.onElicitation(request.params, askerOf(caller, signal))
  }
  if (isSpecType.CreateMessageRequest(request)) {
    if (!caller.onSampling) throw unanswerable("sampling")
    return caller.onSampling(request.params, askerOf(caller, signal))
  }
  throw unanswerable("input of another kind")
}
