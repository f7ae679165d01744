import { getRequestListener } from "@hono/node-server"
import * as Mcp from "@modelcontextprotocol/server"
import { own, valueAt } from "@mcpstore/kernel"
import type { Backend } from "./Backend.js"
import { type Exchange, type GatewaySession, RpcRefusal } from "./Exchange.js"
import { honoured, isListen } from "./listen.js"
import { watchLists } from "./lists.js"
import { makeSubscriptions } from "./subscriptions.js"
import { ViewServer } from "./ViewServer.js"

/** The requests of modern clients over HTTP. Only a listen stream leaves anything behind, for as long as it is open. */
export interface Stateless {
  readonly handle: (exchange: Exchange, body: unknown) => Promise<void>
  readonly list: () => Array<GatewaySession>
  /** Ends each listen stream with its result. */
  readonly close: () => Promise<void>
}

const respond = ({ request, response }: Exchange, handler: Mcp.McpHttpHandler, parsedBody: unknown): Promise<void> =>
  getRequestListener((web) => handler.fetch(web, { parsedBody }), { overrideGlobalObjects: false })(request, response)

export const makeStateless = (backend: Backend, streamsPerAgent: number): Stateless => {
  const streams = new Map<Mcp.McpHttpHandler, GatewaySession>()

  const listen = async (exchange: Exchange, handler: Mcp.McpHttpHandler, body: Mcp.JSONRPCRequest): Promise<void> => {
    const { agent } = exchange.admission
    if ([...streams.values()].filter((stream) => stream.agent === agent).length >= streamsPerAgent)
      throw new RpcRefusal(429, `All ${streamsPerAgent} listen streams that an agent can have are in use.`)
    const client = valueAt(body.params, ["_meta", Mcp.CLIENT_INFO_META_KEY, "name"])
    const since = Date.now()
    streams.set(handler, { agent, client: typeof client === "string" ? client : undefined, since, lastUsed: since })

    const subscriptions = makeSubscriptions(backend, agent, handler.notify.resourceUpdated)
    const unwatch = watchLists(backend.catalog, agent, (kind) => handler.bus.publish({ kind: `${kind}_list_changed` }))
    exchange.response.on("close", () => {
      streams.delete(handler)
      unwatch()
      subscriptions.keepOnly([])
      void handler.close()
    })
    const reduced = await honoured(body, subscriptions)
    if (streams.has(handler)) await respond(exchange, handler, reduced)
  }

  const handle: Stateless["handle"] = (exchange, body) => {
    const options = { agent: exchange.admission.agent, modern: true, greets: own(body, "method") === "server/discover" }
    const handler = Mcp.createMcpHandler(() => new ViewServer(backend, options), { legacy: "reject" })
    return isListen(body) ? listen(exchange, handler, body) : respond(exchange, handler, body)
  }

  return {
    handle,
    list: () => [...streams.values()],
    close: async () => {
      await Promise.all([...streams.keys()].map((handler) => handler.close()))
    },
  }
}
