import { BindingSchema, bindingFields, privateClient, reservedAgentIds } from "../model/definition.js"
import { filterOf } from "../model/filter.js"
import { entriesOf, isList, isPlainObject, type Path, type PlainObject } from "../model/json.js"
import { didYouMean, quote } from "../model/suggest.js"
import type { Access, Binding, DesiredAgent, DesiredService, Grant } from "./Desired.js"
import { fieldChecker, globIssues, sentence } from "./fields.js"
import type { Report } from "./Report.js"

type Services = ReadonlyMap<string, DesiredService>
type Clients = Access["clients"]

interface Known {
  readonly services: Services
  readonly explained: ReadonlySet<string>
}

const checkBinding = fieldChecker(BindingSchema)

/** Each suggestion compares a name with every other, so they are left out where that would add up. */
const suggestion = (name: string, among: ReadonlyMap<string, unknown>): string =>
  among.size > 500 ? "" : didYouMean(name, among.keys())

const bindingOf = (name: string, written: unknown, path: Path, known: Known, report: Report): Binding => {
  const { services, explained } = known
  const withhold = (at: Path, problem: string): void =>
    report.error([...path, ...at], `${quote(name)}: ${problem} Its tools are withheld until this is fixed.`)
  const bind = (binding: Omit<Binding, "name" | "dropped">): Binding => {
    const { service } = binding
    if (services.has(service)) return { name, ...binding, dropped: false }
    if (!explained.has(service))
      report.warn(
        path,
        `There is no service ${quote(service)}, so that binding is dropped.${suggestion(service, services)}`,
      )
    return { name, ...binding, dropped: true }
  }

  if (typeof written === "string") return bind({ service: written })
  if (!isPlainObject(written)) {
    withhold([], "a binding is a service's name, or a map with a service key.")
    return { name, service: name, dropped: true }
  }
  const { valid, issues, unknown } = checkBinding(written)
  const problems = [...issues, ...globIssues(written)]
  for (const issue of problems) withhold(issue.path, sentence(issue))
  for (const key of unknown) withhold([key], `${quote(key)} is unknown.${didYouMean(key, Object.keys(bindingFields))}`)
  if (valid === undefined || problems.length + unknown.length > 0) {
    return { name, service: valid?.service ?? name, dropped: true }
  }
  return bind({ service: valid.service, ...filterOf(valid) })
}

const clientOf = (written: unknown, known: Known, report: Report): Array<Binding> => {
  if (isPlainObject(written)) {
    return entriesOf(written).map(([name, binding]) => bindingOf(name, binding, [name], known, report))
  }
  if (!isList(written)) return (report.error([], "It must be a list of services, or a map of local names."), [])
  return written.flatMap((service, index) => {
    if (typeof service === "string") return [bindingOf(service, service, [index], known, report)]
    report.error([index], 'A list holds only service names. For filters, use a map: { "name": { "service": ... } }.')
    const named = isPlainObject(service) ? service.service : undefined
    return typeof named === "string" ? [{ name: named, service: named, dropped: true }] : []
  })
}

interface Claim {
  readonly binding: Binding
  readonly client: string
}

const grantOf = (claims: ReadonlyArray<Claim>, winner: Claim): Grant | undefined => {
  const live = claims.filter(({ binding }) => binding.service === winner.binding.service && !binding.dropped)
  if (live.length === 0) return undefined
  return {
    service: winner.binding.service,
    filters: live.map(({ binding }) => filterOf(binding)),
    clients: live.map(({ client }) => client),
  }
}

/** Settles what the held clients give. `personal` says that the answer is true of this agent alone. */
const grantsOf = (id: string, held: ReadonlyArray<string>, clients: Clients, services: Services, report: Report) => {
  const claimsByName = new Map<string, Array<Claim>>()
  let personal = false
  for (const client of held) {
    for (const binding of clients.get(client) ?? []) {
      const owner = services.get(binding.service)?.owner
      const foreign = owner !== undefined && owner !== id
      personal ||= owner !== undefined
      if (foreign) {
        // As it is written, since it may be a variable.
        const written = quote(String(services.get(binding.service)?.definition.owner))
        report.warn([], `${quote(binding.service)} belongs to ${written}, so it is not given to this agent.`)
      }
      const claims = claimsByName.get(binding.name) ?? []
      claimsByName.set(binding.name, claims)
      claims.push({ client, binding: foreign ? { ...binding, dropped: true } : binding })
    }
  }

  const grants = new Map<string, Grant>()
  for (const [name, claims] of claimsByName) {
    const winner = claims.find(({ binding }) => services.get(binding.service)?.owner === id) ?? claims[0]
    if (winner === undefined) continue
    const hidden = claims.find(({ binding }) => binding.service !== winner.binding.service)
    if (hidden) {
      personal = true
      const [shown, lost] = [winner, hidden].map(
        ({ binding, client }) => `${quote(binding.service)} of ${quote(client)}`,
      )
      report.warn([], `Two services have the local name ${quote(name)}: ${shown} hides ${lost}. Rename one.`)
    }
    const grant = grantOf(claims, winner)
    if (grant) grants.set(name, grant)
  }
  return { grants, personal }
}

const heldClients = (id: string, written: unknown, clients: Clients, report: Report): Array<string> => {
  if (!isList(written)) return (report.error([], 'It must be a list of clients, such as ["web"].'), [])
  const held = written.filter((client, index): client is string => {
    if (typeof client !== "string") return (report.error([index], "A client's name must be a string."), false)
    if (client.startsWith("@") && client !== privateClient(id)) {
      return (report.error([index], `${quote(client)} is another agent's private client, so it is not given.`), false)
    }
    if (!clients.has(client) && client !== privateClient(id)) {
      report.warn([index], `There is no client ${quote(client)}.${suggestion(client, clients)}`)
    }
    return true
  })
  return [...new Set(held)]
}

/** Resolves the two mapping documents against the services. The absence of an `explained` one is reported elsewhere. */
export const compileAccess = (
  documents: { readonly clients: PlainObject; readonly agents: PlainObject },
  services: Services,
  reports: { readonly clients: Report; readonly agents: Report },
  explained: ReadonlySet<string> = new Set(),
): Access => {
  const clients = new Map<string, ReadonlyArray<Binding>>()
  for (const [name, written] of entriesOf(documents.clients)) {
    if (name === "$schema") continue
    clients.set(name, clientOf(written, { services, explained }, reports.clients.at([name], `Client ${quote(name)}`)))
  }

  const agents = new Map<string, DesiredAgent>()
  const alike = new Map<string, DesiredAgent>()
  for (const [id, written] of entriesOf(documents.agents)) {
    if (id === "$schema" || reservedAgentIds.has(id)) continue
    const report = reports.agents.at([id], `Agent ${quote(id)}`)
    const held = heldClients(id, written, clients, report)
    const key = JSON.stringify(held)
    let agent = alike.get(key)
    if (agent === undefined) {
      const { grants, personal } = grantsOf(id, held, clients, services, report)
      agent = { clients: held, grants }
      if (!personal) alike.set(key, agent)
    }
    agents.set(id, agent)
  }
  return { clients, agents }
}
