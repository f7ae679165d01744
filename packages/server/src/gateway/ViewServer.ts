import { isInputRequiredResult, McpServer, type ServerCapabilities } from "@modelcontextprotocol/server"
import {
  answerSearch,
  argumentsIn,
  codeOf,
  Contexts,
  noSuchTool,
  type Offering,
  offeringOf,
  type PlainObject,
  product,
  quote,
  type RelayOptions,
  type SearchTools,
  toolNamedIn,
  type ToolSource,
  toPromise,
  type View,
} from "@mcpstore/kernel"
import * as Context from "effect/Context"
import { type Backend, contextOf } from "./Backend.js"
import { asToolError, failRequest, failToolCall, invalidParams, lacksMethod } from "./errors.js"
import { listsOf, watchLists } from "./lists.js"
import { type Client, quietly, relay } from "./relay.js"
import { makeSubscriptions } from "./subscriptions.js"
import { addressOf, qualify, withQualifiedLink } from "./uris.js"

/** An edit can add any kind of server while a client is connected, so everything is always declared. */
const capabilities: ServerCapabilities = {
  tools: { listChanged: true },
  prompts: { listChanged: true },
  resources: { listChanged: true, subscribe: true },
  completions: {},
  logging: {},
}

const UNLISTED: RelayOptions = { unlisted: true }

export interface ViewServerOptions {
  readonly agent: string | undefined
  readonly modern: boolean
  /** It will be asked to describe itself, so it needs its servers' instructions. */
  readonly greets: boolean
  /** For a server of one call: the arguments to send, in place of those that the SDK was shown. */
  readonly exactArguments?: PlainObject | undefined
}

const instructionsOf = (backend: Backend, agent: string | undefined): string =>
  contextOf(backend, agent)
    .listServices()
    .flatMap(({ name, instructions }) => (instructions ? [`# ${name}\n\n${instructions}`] : []))
    .join("\n\n")

const failResource = (error: unknown, uri: string): never => {
  if (codeOf(error) !== "AmbiguousTool") return failRequest(error, { uri })
  throw invalidParams(`Several services have ${quote(uri)}. Name one, as in ${qualify("SERVICE", uri)}.`, { uri })
}

/** One view as an MCP server, for one client. It holds no lists: each request reads the view as it is then. */
export class ViewServer extends McpServer {
  readonly #backend: Backend
  readonly #client: Client

  constructor(backend: Backend, { agent, modern, greets, exactArguments }: ViewServerOptions) {
    super(product, { instructions: greets ? instructionsOf(backend, agent) : undefined })
    this.#backend = backend
    this.#client = { agent, modern, declared: () => this.server.getClientCapabilities() }
    this.server.registerCapabilities(capabilities)
    this.#serveLists()
    this.#serveTools(exactArguments)
    this.#serveContent()
  }

  /** The SDK checks a call's `Mcp-Param-*` headers against this. */
  override toolInputSchemaJson(name: string): Record<string, unknown> | undefined {
    return this.#view().toolDirectory().find(name)[0]?.shown.inputSchema
  }

  /** Tells the client of changes until the connection closes. It is for a connection that outlasts a request. */
  announceChanges(): void {
    const { server } = this
    const { agent } = this.#client
    const subscriptions = makeSubscriptions(this.#backend, agent, (uri) => quietly(server.sendResourceUpdated({ uri })))
    const unwatch = watchLists(this.#backend.catalog, agent, (kind) => {
      // A legacy client must not be spoken to before it has said who it is.
      if (this.#client.modern || this.#client.declared())
        quietly(server.notification({ method: `notifications/${kind}/list_changed` }))
    })
    server.setRequestHandler("resources/subscribe", async ({ params: { uri } }) => {
      await subscriptions.add(uri).catch((error: unknown) => failResource(error, uri))
      return {}
    })
    server.setRequestHandler("resources/unsubscribe", async ({ params: { uri } }) => {
      await subscriptions.remove(uri)
      return {}
    })
    server.onclose = () => {
      unwatch()
      subscriptions.keepOnly([])
    }
  }

  #view(): View {
    return this.#backend.catalog.view(this.#client.agent)
  }

  #serveLists(): void {
    const { server } = this
    const lists = async () => {
      await this.#backend.warm(this.#client.agent)
      return listsOf(this.#view())
    }
    server.setRequestHandler("tools/list", async () => ({ tools: (await lists()).tools }))
    server.setRequestHandler("prompts/list", async () => ({ prompts: (await lists()).prompts }))
    server.setRequestHandler("resources/list", async () => ({ resources: (await lists()).resources }))
    server.setRequestHandler("resources/templates/list", async () => ({
      resourceTemplates: (await lists()).resourceTemplates,
    }))
  }

  #serveTools(exactArguments: PlainObject | undefined): void {
    const context = contextOf(this.#backend, this.#client.agent)
    const tools = (): ToolSource => Context.get(this.#backend.services, Contexts).tools(this.#client.agent)
    const search: SearchTools = (query, limit) => tools().search(query, limit)
    const refuseUnknown = (offering: Offering, args: unknown) => noSuchTool(tools(), offering, args, {})
    this.server.setRequestHandler("tools/call", async ({ params }, request) => {
      const [offering, given] = [offeringOf(this.#view()), exactArguments ?? params.arguments]
      if (params.name === offering.deferral?.search.name)
        return answerSearch(search, offering.tools, given, true).catch(failToolCall)
      const unlisted = params.name === offering.deferral?.call.name
      const name = unlisted ? toolNamedIn(offering, given)?.name : params.name
      if (name === undefined) return asToolError(await refuseUnknown(offering, given))
      const args = unlisted ? argumentsIn(given) : given
      const result = await relay(this.#backend, this.#client, request, name, (options) =>
        context.callTool(name, args, unlisted ? { ...options, ...UNLISTED } : options),
      ).catch(failToolCall)
      if (isInputRequiredResult(result)) {
        const { resultType, inputRequests, requestState, _meta } = result
        return { resultType, inputRequests, requestState, _meta }
      }
      const view = this.#view()
      const [tool] = view.toolDirectory().find(name)
      const content = tool
        ? result.content.map((block) => withQualifiedLink(view, tool.visible.name, block))
        : result.content
      const passed = { ...result, content }
      if (passed.structuredContent === null && !tool?.raw.outputSchema) delete passed.structuredContent
      return this.server.projectCallToolResult(passed, tool?.raw.outputSchema)
    })
  }

  #serveContent(): void {
    const { server } = this
    const context = contextOf(this.#backend, this.#client.agent)

    server.setRequestHandler("resources/read", async ({ params }, request) => {
      const { uri, service } = addressOf(this.#view(), params.uri)
      const result = await relay(this.#backend, this.#client, request, params.uri, (options) =>
        context.readResource(uri, { ...options, service }),
      ).catch((error: unknown) => failResource(error, params.uri))
      if (service === undefined || isInputRequiredResult(result)) return result
      return { ...result, contents: result.contents.map((each) => ({ ...each, uri: qualify(service, each.uri) })) }
    })

    server.setRequestHandler("prompts/get", async ({ params: { name, arguments: args } }, request) => {
      const result = await relay(this.#backend, this.#client, request, name, (options) =>
        context.getPrompt(name, args, options),
      ).catch(failRequest)
      const view = this.#view()
      const [prompt] = view.promptDirectory().find(name)
      if (!prompt || isInputRequiredResult(result)) return result
      const messages = result.messages.map((message) => ({
        ...message,
        content: withQualifiedLink(view, prompt.visible.name, message.content),
      }))
      return { ...result, messages }
    })

    server.setRequestHandler("completion/complete", async ({ params }, { mcpReq }) => {
      const { ref, argument } = params
      const address = ref.type === "ref/resource" ? addressOf(this.#view(), ref.uri) : undefined
      const asked = { ref: address ? { ...ref, uri: address.uri } : ref, argument, context: params.context }
      return toPromise(context.complete(asked, { service: address?.service }), mcpReq.signal).then(
        ({ completion }) => ({ completion }),
        // We declared completions for every server, so one that has none has no suggestions.
        (error: unknown) => (lacksMethod(error) ? { completion: { values: [] } } : failRequest(error)),
      )
    })
  }
}
