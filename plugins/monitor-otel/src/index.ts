import { type CallStart, defineMonitor, type EventOf, exactJson, type Plugin, type StoreEvent } from "@mcpstore/plugin"
import {
  type Attributes,
  type Context,
  context,
  isSpanContextValid,
  type Link,
  type MeterProvider,
  metrics,
  propagation,
  type Span,
  SpanKind,
  SpanStatusCode,
  trace,
  type TracerProvider,
} from "@opentelemetry/api"

export interface OtelOptions {
  /** Default: the global one. */
  readonly tracerProvider?: TracerProvider
  /** Default: the global one. */
  readonly meterProvider?: MeterProvider
  /** Send `traceparent`, `tracestate` and `baggage` to servers in the request's `_meta`. Default: true. */
  readonly propagate?: boolean
}

const METHOD = "tools/call"
/** A call whose end was missed, because this monitor fell behind, must not hold its span for ever. */
const OPEN_SPANS = 50_000
const boundaries = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 30, 60, 120, 300]

const attributesOf = ({ service, tool }: { readonly service: string; readonly tool: string }): Attributes => ({
  "mcp.method.name": METHOD,
  "gen_ai.operation.name": "execute_tool",
  "gen_ai.tool.name": tool,
  "mcpstore.service": service,
})

const failureOf = ({ outcome, rpc }: EventOf<"toolCalled">): Attributes | undefined => {
  if (rpc) return { "error.type": String(rpc.code), "rpc.response.status_code": String(rpc.code) }
  return outcome === "ok" ? undefined : { "error.type": outcome === "toolError" ? "tool_error" : outcome }
}

/** The active context, under what the caller has put in `_meta`. Propagators expect text, and `_meta` is any JSON. */
const parentOf = ({ meta }: CallStart): Context => {
  if (meta === undefined) return context.active()
  const texts = Object.fromEntries(Object.entries(meta).filter(([, value]) => typeof value === "string"))
  return propagation.extract(context.active(), texts)
}

/** A span that is active while the parent comes from `_meta`, such as that of the HTTP request that carried the call. */
const linksBeside = (parent: Context): Array<Link> => {
  const ambient = trace.getSpanContext(context.active())
  const replaced = ambient && isSpanContextValid(ambient) && ambient.spanId !== trace.getSpanContext(parent)?.spanId
  return replaced ? [{ context: ambient }] : []
}

/** A client span and a duration for each tool call, by OpenTelemetry's conventions for MCP. */
export const otel = ({ tracerProvider, meterProvider, propagate = true }: OtelOptions = {}): Plugin =>
  defineMonitor({
    name: "otel",
    setup: ({ onCallStart, tenant, status }) => {
      const tracer = (tracerProvider ?? trace).getTracer("mcpstore")
      const durations = (meterProvider ?? metrics)
        .getMeter("mcpstore")
        .createHistogram("mcp.client.operation.duration", {
          unit: "s",
          description: "The duration of an MCP request as its sender sees it.",
          advice: { explicitBucketBoundaries: boundaries },
        })
      const open = new Map<number, { readonly span: Span; readonly began: number }>()
      let links = new Map<string, Attributes>()
      let linksStale = true

      const linkOf = (service: string): Attributes | undefined => {
        if (linksStale) {
          const networks = new Map(Object.entries({ stdio: "pipe", http: "tcp", sse: "tcp" }))
          links = new Map(
            status().services.map(({ key, transport, protocolVersion }) => [
              key,
              { "mcp.protocol.version": protocolVersion, "network.transport": networks.get(transport) },
            ]),
          )
          linksStale = false
        }
        return links.get(service)
      }

      onCallStart((call) => {
        const attributes = { ...attributesOf(call), "gen_ai.agent.id": call.agent, "mcpstore.tenant": tenant }
        const parent = parentOf(call)
        const options = { kind: SpanKind.CLIENT, attributes, links: linksBeside(parent) }
        const span = tracer.startSpan(`${METHOD} ${call.tool}`, options, parent)
        open.set(call.callId, { span, began: performance.now() })
        for (const [callId, oldest] of open.size > OPEN_SPANS ? open : []) {
          oldest.span.end()
          if (open.delete(callId) && open.size <= OPEN_SPANS / 2) break
        }
        if (!propagate) return undefined
        const meta = {}
        propagation.inject(trace.setSpan(parent, span), meta)
        return meta
      })

      const finish = (event: EventOf<"toolCalled">): void => {
        const failure = failureOf(event)
        const attributes = { ...linkOf(event.service), ...failure }
        durations.record(event.durationMs / 1000, { ...attributesOf(event), ...attributes })
        const { span, began = 0 } = open.get(event.callId) ?? {}
        open.delete(event.callId)
        span?.setAttributes({
          ...attributes,
          "gen_ai.tool.call.arguments": exactJson.stringify(event.arguments),
          "gen_ai.tool.call.result": exactJson.stringify(event.result),
        })
        // What a tool says of its own failure is a payload.
        const message = event.outcome === "toolError" ? undefined : (event.rpc?.message ?? event.error)
        if (failure) span?.setStatus({ code: SpanStatusCode.ERROR, message })
        // The event comes a little after the call's end, which the span must not count.
        span?.end(Math.min(began + event.durationMs + (event.waitedMs ?? 0), performance.now()))
      }

      const onEvent = (event: StoreEvent): void => {
        if (event.type === "toolCalled") finish(event)
        else if (event.type === "stateChanged" || event.type === "toolsChanged") linksStale = true
      }
      return { onEvent, close: () => open.forEach(({ span }) => span.end()) }
    },
  })

export default otel
