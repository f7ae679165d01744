import type * as Mcp from "@modelcontextprotocol/client"
import * as Effect from "effect/Effect"
import type { Route } from "../config/Desired.js"
import { codeOf } from "../model/errors.js"
import { product } from "../model/version.js"
import type { Wire } from "../plugin/Transport.js"
import type { Channel } from "./Channel.js"
import type { Pause } from "./Pause.js"

const MODERN_VERSION = "2026-07-28"
const UNSUPPORTED_VERSION = -32022
const PROBE_TIMEOUT_MS = 5000
/** The kernel's own timeouts apply, so the SDK's must never be the first. */
const NO_TIMEOUT_MS = 2 ** 31 - 1

export interface Handshake {
  readonly modern: boolean
  readonly protocolVersion: string | undefined
  readonly capabilities: Mcp.ServerCapabilities
  readonly server: Mcp.Implementation | undefined
  readonly instructions: string | undefined
}

export interface Greeting {
  readonly capabilities: Mcp.ClientCapabilities
  /** Sets the client's handlers for requests from the server. */
  readonly prepare: (client: Mcp.Client) => void
  readonly pause: Pause
}

type Mode = "legacy" | "auto" | "modern"

/** The SDK's own `auto` starts a stdio server twice, so there `initialize` goes first and a refusal means modern. */
const modesFor = (protocol: Route["protocol"], wire: Wire): readonly [Mode, Mode?] => {
  if (protocol !== "auto") return [protocol]
  if (wire.negotiation === "probe") return ["auto", "legacy"]
  return wire.negotiation === "legacy" ? ["legacy"] : ["legacy", "modern"]
}

/** Agrees on a protocol era with the server. The failure is the SDK's or the wire's own error. */
export const shakeHands = (
  wire: Wire,
  channel: Channel,
  protocol: Route["protocol"],
  { capabilities, prepare, pause }: Greeting,
): Effect.Effect<Handshake, unknown> => {
  const connect = (mode: Mode): Effect.Effect<Handshake, unknown> =>
    Effect.tryPromise({
      try: async (signal) => {
        const { Client } = await import("@modelcontextprotocol/client")
        signal.throwIfAborted()
        const client = new Client(product, {
          capabilities,
          versionNegotiation: {
            mode: mode === "modern" ? { pin: MODERN_VERSION } : mode,
            probe: { timeoutMs: mode === "auto" ? PROBE_TIMEOUT_MS : NO_TIMEOUT_MS },
          },
        })
        prepare(client)
        channel.facade.onmessage = undefined
        channel.facade.onclose = undefined
        await client.connect(channel.facade, { timeout: NO_TIMEOUT_MS })
        const server = client.getServerVersion()
        return {
          modern: client.getProtocolEra() === "modern",
          protocolVersion: client.getNegotiatedProtocolVersion(),
          capabilities: client.getServerCapabilities() ?? {},
          server: server?.name === "" ? undefined : server,
          instructions: client.getInstructions(),
        }
      },
      catch: (error) => error,
    })

  const [first, second] = modesFor(protocol, wire)
  const worthSecondTry = (error: unknown): boolean => {
    if (channel.closed() !== undefined || pause.leftMs > 0) return false
    if (second === "modern") return codeOf(error) === UNSUPPORTED_VERSION || codeOf(error) === -32601
    const { kind, unauthorized } = wire.explain?.(error) ?? {}
    return kind !== "loginRequired" && kind !== "notSent" && unauthorized !== true
  }
  return second ? Effect.catchIf(connect(first), worthSecondTry, () => connect(second)) : connect(first)
}
