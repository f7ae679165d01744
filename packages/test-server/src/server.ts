import { appendFileSync } from "node:fs"
import { setTimeout } from "node:timers/promises"
import { asJson, type Json, type Message, RpcError, type Script } from "./script.js"
import { builtIns, type Call, definitionOf, structured, untilExists } from "./tools.js"

type Send = (message: Message) => void

/** One client's connection, or session. */
export interface Peer {
  /** For what is not about any one request. */
  send: Send | undefined
  readonly memory: Map<string, unknown>
  readonly subscribed: Set<unknown>
  readonly running: Map<unknown, AbortController>
}

export interface Delivery {
  readonly peer: Peer
  /** For the answer, and for what is about this request. */
  readonly reply: Send
  readonly headers?: Json
  /** Aborts when the client has gone. */
  readonly signal?: AbortSignal
  readonly crash: () => void
  /** What this caller sees in place of the script. */
  readonly script?: Script
}

export interface Server {
  readonly connect: (send?: Send) => Peer
  /** Resolves once the message has been dealt with. */
  readonly receive: (message: Message, delivery: Delivery) => Promise<void>
  readonly record: (entry: Json) => void
}

const MODERN = "2026-07-28"
const META = "io.modelcontextprotocol/"
const serverInfo = { name: "mcpstore-test-server", version: "1.0.0" }

export const isModern = (message: Message): boolean => `${META}protocolVersion` in asJson(message.params?._meta)

class InputRequired extends Error {
  constructor(readonly request: Json) {
    super("input required")
  }
}

const paged = (
  key: string,
  items: ReadonlyArray<unknown>,
  cursor: unknown,
  { pageSize = Infinity, lastCursor }: Script,
): Json => {
  const start = Number(cursor ?? 0)
  const last = { repeat: "0", null: null, none: undefined }[lastCursor ?? "none"]
  return {
    [key]: items.slice(start, start + pageSize),
    nextCursor: start + pageSize < items.length ? String(start + pageSize) : last,
  }
}

const capabilitiesOf = ({ noTools }: Script): Json => ({
  ...(noTools !== true && { tools: { listChanged: true } }),
  resources: { listChanged: true, subscribe: true },
  prompts: { listChanged: true },
  completions: {},
  logging: {},
})

/** The protocol, apart from how its messages travel. */
export const makeServer = (base: Script): Server => {
  const peers = new Set<Peer>()
  const listeners = new Set<(method: string, params: Json) => void>()
  const asked = new Map<unknown, (answer: Message) => void>()
  const added: Array<string> = []
  const started = Promise.all([base.startDelayMs && setTimeout(base.startDelayMs), base.gate && untilExists(base.gate)])
  let questions = 0

  const record = (entry: Json): void => {
    if (base.journal !== undefined)
      appendFileSync(base.journal, `${JSON.stringify({ pid: process.pid, label: base.label, ...entry })}\n`)
  }

  const announce = (method: string, params: Json = {}): void => {
    for (const listener of listeners) listener(method, params)
    for (const peer of peers) {
      if (!method.endsWith("/updated") || peer.subscribed.has(params.uri))
        peer.send?.({ jsonrpc: "2.0", method, params })
    }
  }

  const callTool = (
    message: Message,
    { peer, reply, headers = {}, crash }: Delivery,
    script: Script,
    signal: AbortSignal,
  ): Json | Promise<Json> => {
    const { name, arguments: args, inputResponses, _meta } = message.params ?? {}
    const known = [...(script.tools ?? builtIns.keys()), ...added].some(
      (tool) => tool === name || asJson(tool).name === name,
    )
    if (!known) throw new RpcError(-32602, `Unknown tool ${String(name)}`)
    const ask: Call["ask"] = async (method, params) => {
      if (isModern(message))
        return inputResponses
          ? asJson(asJson(inputResponses).question)
          : Promise.reject(new InputRequired({ method, params }))
      const id = `question-${++questions}`
      const { result, error } = await new Promise<Message>((resolve) => {
        asked.set(id, resolve)
        reply({ jsonrpc: "2.0", id, method, params })
      })
      return result ?? { refused: error?.message }
    }
    const notify: Call["notify"] = (method, params) => reply({ jsonrpc: "2.0", method, params })
    const call = {
      script,
      signal,
      headers,
      meta: asJson(_meta),
      memory: peer.memory,
      notify,
      announce,
      ask,
      crash,
      addTool: (tool: string) => void added.push(tool),
    }
    return (
      new Map(Object.entries(script.results ?? {})).get(String(name)) ??
      builtIns.get(String(name))?.run(asJson(args), call) ??
      structured({ tool: name, label: script.label, arguments: args })
    )
  }

  const listen = async ({ id, params }: Message, reply: Send, signal: AbortSignal): Promise<Json> => {
    const _meta = { [`${META}subscriptionId`]: id }
    const { resourceSubscriptions } = asJson(params?.notifications)
    const listener = (method: string, about: Json): void => {
      const wanted =
        !method.endsWith("/updated") ||
        (Array.isArray(resourceSubscriptions) && resourceSubscriptions.includes(about.uri))
      if (wanted) reply({ jsonrpc: "2.0", method, params: { ...about, _meta } })
    }
    reply({
      jsonrpc: "2.0",
      method: "notifications/subscriptions/acknowledged",
      params: { notifications: params?.notifications, _meta },
    })
    listeners.add(listener)
    await new Promise((resolve) => signal.addEventListener("abort", resolve))
    listeners.delete(listener)
    return {}
  }

  const answer = (message: Message, delivery: Delivery, signal: AbortSignal): Json | Promise<Json> => {
    const { method, params = {} } = message
    const script = { ...base, ...delivery.script }
    const { era = "legacy", label = "test" } = script
    if (era === "modern" && !isModern(message))
      throw new RpcError(-32022, "Unsupported protocol version", {
        supported: [MODERN],
        requested: params.protocolVersion,
      })
    if ((era === "legacy" && method === "server/discover") || (script.noTools === true && method?.startsWith("tools/")))
      throw new RpcError(-32601, "Method not found")

    switch (method) {
      case "initialize":
        peers.add(delivery.peer)
        return { protocolVersion: params.protocolVersion, capabilities: capabilitiesOf(script), serverInfo }
      case "server/discover":
        return {
          supportedVersions: [MODERN],
          capabilities: capabilitiesOf(script),
          _meta: { [`${META}serverInfo`]: serverInfo },
        }
      case "ping":
        if (script.ping === "error") throw new RpcError(-32601, "Method not found")
        return script.ping === "ignore" ? new Promise<Json>(() => undefined) : {}
      case "tools/list":
        return paged("tools", [...(script.tools ?? builtIns.keys()), ...added].map(definitionOf), params.cursor, script)
      case "tools/call":
        return callTool(message, delivery, script, signal)
      case "resources/list":
        return { resources: [{ uri: `test://${label}/readme`, name: "readme" }] }
      case "resources/templates/list":
        return { resourceTemplates: [{ uriTemplate: `test://${label}/items/{id}`, name: "item" }] }
      case "resources/read":
        return { contents: [{ uri: params.uri, text: `${label} read ${String(params.uri)}` }] }
      case "resources/subscribe":
        delivery.peer.subscribed.add(params.uri)
        return {}
      case "resources/unsubscribe":
        delivery.peer.subscribed.delete(params.uri)
        return {}
      case "prompts/list":
        return { prompts: [{ name: "greet", arguments: [{ name: "name" }] }, ...added.map((name) => ({ name }))] }
      case "prompts/get":
        return {
          messages: [
            {
              role: "user",
              content: { type: "text", text: `Hello, ${String(asJson(params.arguments).name)}, from ${label}.` },
            },
          ],
        }
      case "completion/complete":
        return { completion: { values: [`${String(asJson(params.argument).value)}-${label}`] } }
      case "logging/setLevel":
        return {}
      case "subscriptions/listen":
        return listen(message, delivery.reply, signal)
      default:
        throw new RpcError(-32601, "Method not found")
    }
  }

  const outcomeOf = async (
    message: Message,
    delivery: Delivery,
    signal: AbortSignal,
  ): Promise<Pick<Message, "result" | "error">> => {
    try {
      const result = await answer(message, delivery, signal)
      const cacheable = /(list|discover|read)$/.test(message.method ?? "") && { ttlMs: 0, cacheScope: "private" }
      return { result: isModern(message) ? { resultType: "complete", ...cacheable, ...result } : result }
    } catch (error) {
      if (error instanceof InputRequired)
        return { result: { resultType: "input_required", inputRequests: { question: error.request } } }
      const { code, data } = error instanceof RpcError ? error : { code: -32603, data: undefined }
      return { error: { code, data, message: error instanceof Error ? error.message : String(error) } }
    }
  }

  const receive: Server["receive"] = async (message, delivery) => {
    const { id, method, params } = message
    const { running } = delivery.peer
    if (method === undefined) return asked.get(id)?.(message)
    record({ method, name: params?.name, arguments: params?.arguments })
    if (method === "notifications/cancelled") running.get(params?.requestId)?.abort()
    if (id === undefined) return

    const controller = new AbortController()
    delivery.signal?.addEventListener("abort", () => controller.abort())
    if (base.journal !== undefined && method === "tools/call")
      controller.signal.addEventListener(
        "abort",
        () => running.has(id) && record({ method: "aborted", name: params?.name }),
      )
    running.set(id, controller)
    await started
    const outcome = await outcomeOf(message, delivery, controller.signal)
    running.delete(id)
    if (!controller.signal.aborted) delivery.reply({ jsonrpc: "2.0", id, ...outcome })
  }

  return {
    connect: (send) => ({ send, memory: new Map(), subscribed: new Set(), running: new Map() }),
    receive,
    record,
  }
}
