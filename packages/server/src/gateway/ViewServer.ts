import {
  type CallToolResult,
  isInputRequiredResult,
  McpServer,
  type RequestId,
  type ServerCapabilities,
  type Transport,
} from "@modelcontextprotocol/server"
import { TasksExtension } from "@modelcontextprotocol/server/ext/tasks"
import { APPS_EXTENSION, codeOf, own, type PlainObject, product, quote, toPromise, type View } from "@mcpstore/kernel"
import { type Backend, contextOf } from "./Backend.js"
import { callTool, principalOf, type ToolCall } from "./callTool.js"
import type { ClientRequest } from "./ClientRequest.js"
import { failRequest, invalidParams, lacksMethod } from "./errors.js"
import { interceptPlainCalls } from "./legacyShortcut.js"
import { legacyTaskCapability, serveLegacyTasks } from "./legacyTasks.js"
import { listsOf, watchLists } from "./lists.js"
import { type Client, quietly, relay, showsApps } from "./relay.js"
import { followRoots } from "./roots.js"
import type { Begun } from "./shortcut.js"
import { makeSubscriptions } from "./subscriptions.js"
import { addressOf, qualify, withQualifiedLink } from "./uris.js"

/** An edit can add any kind of server while a client is connected, so everything is always declared. */
const capabilities: ServerCapabilities = {
  tools: { listChanged: true },
  prompts: { listChanged: true },
  resources: { listChanged: true, subscribe: true },
  completions: {},
  logging: {},
  extensions: { [APPS_EXTENSION]: {} },
}

export interface ViewServerOptions {
  readonly agent: string | undefined
  readonly user?: string | undefined
  readonly modern: boolean
  /** It will be asked to describe itself, so it needs its servers' instructions. */
  readonly greets: boolean
  /** For a server of one call: the arguments to send, in place of those that the SDK was shown. */
  readonly exactArguments?: PlainObject | undefined
  /** For a server of one call: that call, if it has begun already. */
  readonly begun?: Begun | undefined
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
  readonly #begun = new Map<RequestId, Begun>()
  readonly #untilRootsKnown: ReturnType<typeof followRoots> | undefined

  constructor(backend: Backend, options: ViewServerOptions) {
    const { agent, user, modern, greets } = options
    const principal = principalOf({ agent, user })
    super(product, {
      instructions: greets ? instructionsOf(backend, agent) : undefined,
      extensions: modern ? [new TasksExtension(backend.tasks.store, { principal: () => principal })] : [],
    })
    this.#backend = backend
    this.#client = { agent, user, modern, declared: () => this.server.getClientCapabilities() }
    this.server.registerCapabilities(modern ? capabilities : { ...capabilities, tasks: legacyTaskCapability })
    if (!modern) serveLegacyTasks(this.server, backend.tasks, principal)
    this.#untilRootsKnown = modern ? undefined : followRoots(backend, this.#client, this.server)
    this.#serveLists()
    this.#serveTools(options)
    this.#serveContent()
  }

  override async connect(transport: Transport): Promise<void> {
    await super.connect(transport)
    if (!this.#client.modern)
      interceptPlainCalls(transport, this.#begun, (call, request) => this.#callTool(call, request))
  }

  /** The SDK checks a call's `Mcp-Param-*` headers against this. */
  override toolInputSchemaJson(name: string): Record<string, unknown> | undefined {
    return this.#view().toolDirectory().find(name)[0]?.shown.inputSchema
  }

  /** Tells the client of changes until the connection closes. It is for a connection that outlasts a request. */
  announceChanges(): void {
    const { server } = this
    const { agent } = this.#client
    const subscriptions = makeSubscriptions(this.#backend, this.#client, (uri) =>
      quietly(server.sendResourceUpdated({ uri })),
    )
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
    server.setRequestHandler("tools/list", async (_, request) => {
      const { tools, appTools } = await lists()
      return { tools: showsApps(this.#client, request) ? [...tools, ...appTools] : tools }
    })
    server.setRequestHandler("prompts/list", async () => ({ prompts: (await lists()).prompts }))
    server.setRequestHandler("resources/list", async () => ({ resources: (await lists()).resources }))
    server.setRequestHandler("resources/templates/list", async () => ({
      resourceTemplates: (await lists()).resourceTemplates,
    }))
  }

  #callTool(call: ToolCall, request: ClientRequest): Promise<PlainObject> {
    const calling = (): Promise<PlainObject> =>
      callTool(this.#backend, this.#client, request, call, (...given) => this.server.projectCallToolResult(...given))
    return this.#untilRootsKnown?.()?.then(calling) ?? calling()
  }

  #serveTools({ exactArguments, begun }: ViewServerOptions): void {
    const { server } = this
    // It is a result, a question or a task, each of which the SDK checks on its way out.
    server.setRequestHandler("tools/call", async ({ params }, request) => {
      if (begun) return server.projectCallToolResult((await begun.join(request)) as CallToolResult, undefined)
      const running = this.#begun.get(request.mcpReq.id)
      this.#begun.delete(request.mcpReq.id)
      const call = {
        name: params.name,
        arguments: exactArguments ?? params.arguments,
        asTask: own(params, "task") !== undefined,
      }
      return (running?.join(request) ?? this.#callTool(call, request)) as Promise<CallToolResult>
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
      return toPromise(
        context.complete(asked, { service: address?.service, user: this.#client.user }),
        mcpReq.signal,
      ).then(
        ({ completion }) => ({ completion }),
        // We declared completions for every server, so one that has none has no suggestions.
        (error: unknown) => (lacksMethod(error) ? { completion: { values: [] } } : failRequest(error)),
      )
    })
  }
}
