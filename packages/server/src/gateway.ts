import type { IncomingMessage, ServerResponse } from "node:http"
import type { Booted } from "@mcpstore/kernel"

/** Whose request it is. The HTTP server has already checked its Host, Origin and token. */
export interface Admission {
  /** Undefined for the store's own view. */
  readonly agent: string | undefined
  /** False once the token that admitted the request has been revoked. Open streams must then end. */
  readonly stillValid: () => boolean
}

export interface GatewaySession {
  readonly agent: string | undefined
  readonly client: string | undefined
  /** In epoch milliseconds. */
  readonly since: number
  readonly lastUsed: number
}

/** A store's views as MCP servers over HTTP. */
export interface Gateway {
  /** Answers a request to `/mcp` or `/agents/{id}/mcp`. It reads the body itself, within its own limit. */
  readonly handle: (request: IncomingMessage, response: ServerResponse, admission: Admission) => Promise<void>
  readonly sessions: () => ReadonlyArray<GatewaySession>
  /** Lets calls in flight finish, and ends every session and stream. */
  readonly close: () => Promise<void>
}

/** The store must have been assembled with `relay: true`. */
export const makeGateway = (_booted: Booted): Gateway => ({
  handle: async (_, response) => void response.writeHead(501).end(),
  sessions: () => [],
  close: async () => undefined,
})
