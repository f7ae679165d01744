import { context, propagation, SpanKind, SpanStatusCode, trace } from "@opentelemetry/api"
import { InMemorySpanExporter, NodeTracerProvider, SimpleSpanProcessor } from "@opentelemetry/sdk-trace-node"
import { expect, onTestFinished, test } from "vitest"
import { startDaemon } from "../server/daemon.ts"
import { httpServer, makeSpace, stdioServer, whoami } from "../support/space.ts"

test("a daemon that is not on a terminal logs one JSON object a line, with no secret or payload", async () => {
  const broken = {
    ...stdioServer({ stderr: 'key $KEY\n{"level":"forged"} %s', exitCode: 1 }),
    env: { KEY: "hunter2-hunter2" },
  }
  const mcpstore = { monitoring: { recordPayloads: true }, alerts: { rules: { serviceDown: { forSeconds: 0 } } } }
  const space = makeSpace({ "mcp.json": { mcpServers: { s: { url: (await httpServer()).url }, broken }, mcpstore } })
  const daemon = await startDaemon(space, { env: { MCPSTORE_LOG: "debug" } })
  await daemon.get("/api/ready")
  await daemon.request("POST", "/api/tools/s_echo/call", { body: { text: "private words" } })
  const { stderr } = await daemon.stop()

  const lines = stderr.trim().split("\n").map(JSON.parse)
  const first = (event, fits = () => true) => lines.find((line) => line.event === event && fits(line))
  expect(first("toolCalled")).toMatchObject({ level: "debug", service: "s", tool: "echo", outcome: "ok" })
  expect(first("stateChanged", ({ to }) => to === "unreachable")).toMatchObject({ level: "warn", service: "broken" })
  expect(first("alert")).toMatchObject({ level: "warn", alert: { rule: "serviceDown" } })
  expect(first("serverLog").msg).toBe("broken stderr: key ********")
  expect(lines.every(({ time, level }) => Date.parse(time) > 0 && level !== "forged")).toBe(true)
  for (const hidden of ["hunter2", "private words", daemon.token]) expect(stderr).not.toContain(hidden)
})

test("mcpstore/otel makes a client span under the caller's, and passes it on to the server", async () => {
  const exporter = new InMemorySpanExporter()
  new NodeTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }).register()
  onTestFinished(() => [trace, context, propagation].forEach((api) => api.disable()))
  const { otel } = await import("mcpstore/otel")
  const space = makeSpace({
    "mcp.json": { mcpServers: { s: { url: (await httpServer()).url } } },
    "client_services.json": { c: ["s"] },
    "agent_clients.json": { ann: ["c"] },
  })
  const ann = (await space.open({ plugins: [otel()] })).forAgent("ann")
  const [parent, { meta }] = await trace
    .getTracer("test")
    .startActiveSpan("turn", async (span) => [span.spanContext(), await whoami(ann, "s")])
  await ann.callTool("s_fail")
  await ann.callTool("s_hang", {}, { timeoutMs: 50 }).catch(() => undefined)

  await expect.poll(() => exporter.getFinishedSpans().length).toBe(3)
  const [good, failed, late] = exporter.getFinishedSpans()
  expect(good).toMatchObject({ name: "tools/call whoami", kind: SpanKind.CLIENT, parentSpanContext: parent })
  expect(good.attributes).toEqual({
    "mcp.method.name": "tools/call",
    "mcp.protocol.version": ann.getService("s").protocolVersion,
    "network.transport": "tcp",
    "gen_ai.operation.name": "execute_tool",
    "gen_ai.tool.name": "whoami",
    "gen_ai.agent.id": "ann",
    "mcpstore.service": "s",
  })
  expect(meta.traceparent).toBe(`00-${parent.traceId}-${good.spanContext().spanId}-01`)
  expect([failed.attributes["error.type"], failed.status.code]).toEqual(["tool_error", SpanStatusCode.ERROR])
  expect(late.attributes["error.type"]).toBe("CallTimeout")
  const [{ durationMs }] = await ann.listCalls({ limit: 1 })
  expect(Math.abs(late.duration[0] * 1e3 + late.duration[1] / 1e6 - durationMs)).toBeLessThan(durationMs / 2)
})
