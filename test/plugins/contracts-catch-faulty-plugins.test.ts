import { defineAdapter, defineFormat, defineMonitor, defineTransport } from "mcpstore/plugin"
import { adapterContract, formatContract, monitorContract, transportContract } from "mcpstore/testing"
import { expect, test } from "vitest"

const same = (value) => value

/** A transport straight to the contract's server, which passes each incoming message through `incoming`. */
const transport = (incoming) =>
  transportContract({
    name: "direct",
    serve: (server) => ({ definition: { options: { connect: server.connect } } }),
    plugin: defineTransport({
      name: "direct",
      open: ({ connect }) => {
        const peer = connect({
          send: (message) => [incoming(message)].flat().forEach((each) => wire.onmessage(each)),
          disconnect: () => wire.onclose(),
        })
        const wire = { start: async () => {}, send: async (message) => peer.receive(message), close: peer.close }
        return wire
      },
    }),
  })

const lenient = (text) => (text.trim() === "" ? undefined : JSON.parse(text))
const format = (members) =>
  formatContract({
    name: "mine",
    write: (value) => JSON.stringify(value, null, 2),
    broken: "SECRET",
    plugin: defineFormat({ name: "mine", extensions: [".mine"], parse: lenient, ...members }),
  })

const monitor = (setup, name = "mine") => monitorContract({ name: "mine", plugin: defineMonitor({ name, setup }) })
const onEvent = (handler) => monitor(() => ({ onEvent: handler }))

const adapter = (convert) =>
  adapterContract({
    adapter: defineAdapter({ name: "mine", convert }),
    names: (tools) => tools.map(({ name }) => name),
    call: (tools, name, args) => tools.find((tool) => tool.name === name).call(args),
  })
const calling = (wrap) => adapter((tools) => tools.map(({ name, call }) => ({ name, call: wrap(call) })))

const latin1 = (message) => JSON.parse(Buffer.from(JSON.stringify(message)).toString("latin1"))
const withoutProgress = (message) => (message.method === "notifications/progress" ? [] : message)
const trimming = (text) => JSON.parse(text, (_, value) => (typeof value === "string" ? value.trim() : value))
const strict = (tool) => (Object.assign(tool.definition.inputSchema, { additionalProperties: false }), tool)
const remembering = (call) => {
  let first
  return (args) => (first ??= call(args))
}
const sharingCalls = ({ provide }) => {
  const calls = []
  provide({ listCalls: async () => calls })
  return { onEvent: (event) => calls.push(event) }
}

test.each([
  ["decodes as Latin-1", transport(latin1), "carries text unchanged", /Expected values/],
  ["drops notifications", transport(withoutProgress), "notifications", /Expected values/],
  ["trims text", format({ parse: trimming }), "reads maps", /Expected values/],
  ["reads an empty file as {}", format({ parse: (text) => lenient(text) ?? {} }), "empty file", /Expected values/],
  ["quotes a broken text", format({}), "broken text", /quotes the text/],
  ["gives the wrong line", format({ locate: () => ({ line: 2, column: 1 }) }), "line of its key", /Expected values/],
  ["ignores edits", format({ edit: same }), "each edit", /Expected values/],
  ["has another name", monitor(() => ({ onEvent: same }), "other"), "registers", /registers no monitor "mine"/],
  ["needs a service in each event", onEvent((event) => event.service.length), "every type", /onEvent threw/],
  ["changes events", onEvent((event) => delete event.time), "changes no event", /Expected values/],
  ["shows an agent every call", monitor(sharingCalls), "another's calls", /Expected values/],
  ["throws for an agent's call", onEvent((event) => event.agent && event.no.such), "real store", /onEvent threw/],
  [
    "renames tools",
    adapter((tools) => tools.map((tool) => ({ name: tool.definition.originalName }))),
    "listed name",
    /add/,
  ],
  ["changes schemas", adapter((tools) => tools.map(strict)), "unusual schemas", /changed a definition|extensible/],
  ["hides failures", calling((call) => (args) => call(args).catch(() => "error")), "why a tool failed", /not a date/],
  ["remembers results", calling(remembering), "revoked", /12345/],
])("a plugin that %s fails its contract", async (_, checks, rule, reason) => {
  await expect(checks.find(({ name }) => name.includes(rule)).run()).rejects.toThrow(reason)
})
