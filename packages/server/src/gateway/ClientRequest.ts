import type * as Mcp from "@modelcontextprotocol/server"

export type Question = Mcp.ElicitRequest | Mcp.CreateMessageRequest | Mcp.ListRootsRequest

/** What is used here of the SDK's context of a request. */
export interface ClientRequest {
  readonly mcpReq: Pick<
    Mcp.ServerContext["mcpReq"],
    "method" | "signal" | "_meta" | "inputResponses" | "notify" | "log"
  > & {
    readonly envelope?: unknown
    readonly requestState: () => unknown
    readonly send: (question: Question, options: Mcp.RequestOptions) => Promise<unknown>
  }
}
