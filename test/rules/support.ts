import { failureOf, makeSpace, stdioServer } from "../support/space.ts"

const object = (properties, required) => ({ type: "object", properties, required })
const text = { type: "string" }

/** Each gives its arguments back. */
export const crmTools = [
  {
    name: "get_customer",
    inputSchema: object({ id: text, region: text, actor: text }, ["id", "region"]),
    annotations: { readOnlyHint: true },
  },
  { name: "refund", inputSchema: object({ amount: { type: "number" } }) },
  { name: "read", inputSchema: object({ path: text }), annotations: { readOnlyHint: true } },
]

/** A store in which the agent `a` holds the service `crm` through one client for each of `bindings`. */
export const governed = async ({ service, bindings = [{}], script, mcpstore, options, space = makeSpace() } = {}) => {
  const crm = {
    ...stdioServer({ label: "crm", tools: crmTools, journal: space.path("journal"), ...script }),
    ...service,
  }
  const clientsOf = (all) =>
    Object.fromEntries(all.map((each, index) => [`c${index}`, { crm: { service: "crm", ...each } }]))
  space.write("mcp.json", { mcpServers: { crm }, mcpstore })
  space.write("client_services.json", clientsOf(bindings))
  space.write("agent_clients.json", { a: ["c0", "c1"].slice(0, bindings.length), b: ["c0"] })
  const store = await space.open(options)
  return {
    space,
    store,
    agent: store.forAgent("a"),
    /** The arguments of each call that has reached the server. */
    received: () => space.journal("tools/call").map((entry) => entry.arguments),
    errors: () => store.status().diagnostics.filter(({ severity }) => severity === "error"),
    rebind: (...next) => (space.save("client_services.json", clientsOf(next)), store.reload()),
  }
}

/** `ok`, or the code with which a call rejects. */
export const outcomeOf = (call) =>
  call.then(
    () => "ok",
    ({ code }) => code,
  )

export const messageOf = async (call) => (await failureOf(call)).message
