import type { RequestId, Transport } from "@modelcontextprotocol/server"
import { own, type PlainObject, valueAt } from "@mcpstore/kernel"
import { ByRequestId } from "./ByRequestId.js"
import { Cancellation } from "./Cancellation.js"
import type { ClientRequest } from "./ClientRequest.js"
import { quietly } from "./relay.js"
import { type Begun, type PlainCall, plainCallIn, takeShortcut } from "./shortcut.js"

const NO_META: ReadonlyArray<string> = []

/**
 * Takes the plain calls of a connected transport before the SDK sees them. A call that goes to the SDK after all is
 * in `begun` under its id.
 */
export const interceptPlainCalls = (
  transport: Transport,
  begun: Map<RequestId, Begun>,
  run: (call: PlainCall, request: ClientRequest) => Promise<PlainObject>,
): void => {
  const { onmessage, onclose } = transport
  const running = new ByRequestId<Cancellation>()

  transport.onclose = () => {
    for (const call of running.values()) call.abort()
    onclose?.()
  }
  transport.onmessage = (message, extra) => {
    const call = plainCallIn(message, NO_META)
    if (own(message, "method") === "notifications/cancelled")
      running.get(valueAt(message, ["params", "requestId"]))?.abort()
    if (!call || running.get(call.id)) return onmessage?.(message, extra)
    const { id } = call
    const cancelling = new Cancellation()
    running.set(id, cancelling)
    void takeShortcut(call, {
      signal: cancelling,
      run: (request) => run(call, request),
      answer: (result) => quietly(transport.send({ jsonrpc: "2.0", id, result })),
      handOver: (unfinished) => {
        begun.set(id, unfinished)
        onmessage?.(message, extra)
      },
    }).then(() => running.take(id))
  }
}
