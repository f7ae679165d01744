import { otel } from "mcpstore/otel"
import { formatContract, monitorContract, startHttpServer, stdioServer, transportContract } from "mcpstore/testing"
import * as toml from "smol-toml"
import { describe, test } from "vitest"
import * as yaml from "yaml"
import { makePrometheus } from "../../dist/monitor-prometheus/index.js"

const overHttp = (extra) => async (server) => {
  const { url, close } = await startHttpServer({ ...server.script, ...extra })
  return { definition: { url }, close }
}

/** The contract's server as a server object of the SDK's shape. */
const asObject = (server) => ({
  connect: async (transport) => {
    const peer = server.connect({ send: (message) => transport.send(message), disconnect: () => transport.close() })
    Object.assign(transport, { onmessage: peer.receive, onclose: peer.close })
  },
})

const contracts = {
  stdio: transportContract({ name: "stdio", serve: ({ script }) => ({ definition: stdioServer(script) }) }),
  http: transportContract({ name: "http", serve: overHttp({}) }),
  sse: transportContract({ name: "sse", serve: overHttp({ sse: true }) }),
  memory: transportContract({
    name: "memory",
    serve: (server) => ({ definition: { options: { server: () => asObject(server) } } }),
  }),
  json: formatContract({ name: "json", write: (value) => JSON.stringify(value, null, 2), broken: '{ "a": SECRET }' }),
  yaml: formatContract({ name: "yaml", write: yaml.stringify, broken: "a: [SECRET\nb: }" }),
  toml: formatContract({ name: "toml", write: toml.stringify, broken: "a = SECRET" }),
  log: monitorContract({ name: "log" }),
  history: monitorContract({ name: "history" }),
  alerts: monitorContract({ name: "alerts" }),
  prometheus: monitorContract({ name: "prometheus", plugin: makePrometheus().plugin }),
  otel: monitorContract({ name: "otel", plugin: otel() }),
}

describe.each(Object.entries(contracts))("%s", (_, checks) => {
  for (const check of checks) test(check.name, check.run)
})
