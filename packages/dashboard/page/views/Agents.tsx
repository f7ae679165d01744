import type { AgentSummary, ClientInfo, RealtimeStatus, ServiceInfo } from "@mcpstore/schemas"
import { request } from "../data/client.js"
import { range, startOf } from "../data/queries.js"
import { useQuery } from "../data/useQuery.js"
import { latency, percent, plural } from "../format.js"
import { readingOf } from "../health.js"
import { RangePicker, Search, useFirst } from "../parts/controls.js"
import { NOTABLE_ERROR_RATE } from "../parts/labels.js"
import { Empty, Loaded, PageHead } from "../parts/layout.js"
import { linkTo, useParam } from "../route.js"
import { matcher } from "../search.js"

interface Known {
  readonly services: ReadonlyMap<string, ServiceInfo>
  readonly clients: ReadonlyMap<string, ClientInfo>
}

const filterOf = ({ includeTools, excludeTools }: ClientInfo["services"][number]): string =>
  [includeTools && `only ${includeTools.join(", ") || "nothing"}`, excludeTools && `except ${excludeTools.join(", ")}`]
    .filter(Boolean)
    .join(", ")

/** For each local name, the clients that give it and the filter of each. */
const routesOf = (agent: AgentSummary, { clients }: Known): ReadonlyMap<string, ReadonlyArray<string>> => {
  const routes = new Map<string, ReadonlyArray<string>>()
  for (const client of agent.clients) {
    for (const binding of clients.get(client)?.services ?? []) {
      const filter = filterOf(binding)
      routes.set(binding.name, [...(routes.get(binding.name) ?? []), filter ? `${client} (${filter})` : client])
    }
  }
  return routes
}

const AgentCard = ({ agent, known }: { readonly agent: AgentSummary; readonly known: Known }) => {
  const { id, calls, servicesDown } = agent
  const [down, routes] = [new Set(servicesDown), routesOf(agent, known)]
  const matches = matcher(useParam("q"))
  const rankOf = ({ name, service }: AgentSummary["services"][number]): number =>
    2 * Number(matches(name, service)) + Number(down.has(name))
  const [shown, more] = useFirst(
    agent.services.toSorted((a, b) => rankOf(b) - rankOf(a)),
    6,
  )
  return (
    <section class="card agent" aria-label={id}>
      <div class="card-head">
        <h2>{id}</h2>
        {down.size > 0 && <span class="badge dotted bad">{plural(down.size, "service")} down</span>}
      </div>
      <p class="meta">
        <a href={linkTo("tools", { agent: id })}>{plural(agent.toolCount, "tool")}</a>
        <a href={linkTo("calls", { agent: id })}>{plural(calls, "call")}</a>
        {calls > 0 && (
          <span class={agent.errorRate >= NOTABLE_ERROR_RATE ? "toned bad" : ""}>
            {percent(agent.errorRate)} errors
          </span>
        )}
        {calls > 0 && <span>{latency(agent.p95Ms)} p95</span>}
      </p>
      <ul>
        {shown.map(({ name, service }) => {
          const { tone, label } = readingOf(known.services.get(service) ?? { state: "disconnected" })
          return (
            <li key={name}>
              <span>
                <a class={`name dotted ${tone}`} title={label} href={linkTo("services", { name: service })}>
                  {name}
                </a>
                {name !== service && <span class="muted"> → {service}</span>}
                {tone !== "good" && <span class={`small toned ${tone}`}> {label}</span>}
              </span>
              <span class="muted small">via {routes.get(name)?.join(", ")}</span>
            </li>
          )
        })}
        {shown.length === 0 && <li class="muted">It has been granted no service.</li>}
      </ul>
      {more}
    </section>
  )
}

const List = ({ agents, known }: { readonly agents: ReadonlyArray<AgentSummary>; readonly known: Known }) => {
  const search = useParam("q")
  const matches = matcher(search)
  const found = agents
    .filter(({ id, clients, services }) => matches(id, ...clients, ...services.flatMap(Object.values)))
    .toSorted(
      (a, b) => Number(b.id === search) - Number(a.id === search) || b.servicesDown.length - a.servicesDown.length,
    )
  const [shown, more] = useFirst(found, 30)
  if (agents.length === 0)
    return (
      <div class="card">
        <Empty icon="agent" title="No agents yet">
          <p>An agent sees only the services that it is granted. The first grant creates it:</p>
          <pre class="output">mcpstore grant research SERVICE</pre>
        </Empty>
      </div>
    )
  return (
    <>
      <div class="toolbar">
        <Search label="Search agents, clients and services" />
      </div>
      {found.length === 0 && (
        <Empty icon="search" title="No agent matches">
          <a href={linkTo("agents")}>Clear the search</a>
        </Empty>
      )}
      <div class="agents">
        {shown.map((agent) => (
          <AgentCard key={agent.id} agent={agent} known={known} />
        ))}
      </div>
      {more}
    </>
  )
}

export const Agents = ({ status }: { readonly status: RealtimeStatus }) => {
  const { ms } = range.use()
  const query = useQuery(
    (signal) =>
      Promise.all([
        request("GET /api/monitoring/agents_summary", { query: { since: startOf(ms) }, signal }),
        request("GET /api/clients", { signal }),
      ]),
    [ms],
    { on: ["configAccepted", "stateChanged", "toolsChanged"], everyMs: 5000 },
  )
  const services = new Map(status.services.map((service) => [service.key, service]))
  return (
    <>
      <PageHead title="Agents" note="Who can use what, and through which client.">
        <RangePicker />
      </PageHead>
      <Loaded query={query}>
        {([agents, clients]) => (
          <List agents={agents} known={{ services, clients: new Map(clients.map((each) => [each.name, each])) }} />
        )}
      </Loaded>
    </>
  )
}
