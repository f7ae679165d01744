import type * as Mcp from "@modelcontextprotocol/server"
import type { Abortable } from "@mcpstore/kernel"

export type Question = Mcp.ElicitRequest | Mcp.CreateMessageRequest | Mcp.ListRootsRequest

/** What is used here of the SDK's context of a request. */
export interface ClientRequest {
  readonly mcpReq: Pick<Mcp.ServerContext["mcpReq"], "method" | "_meta" | "inputResponses" | "notify" | "log"> & {
    readonly signal: Abortable
    readonly envelope?: unknown
    readonly requestState: () => unknown
    readonly send: (question: Question, options: Mcp.RequestOptions) => Promise<unknown>
  }
}
