import { privateClient, reservedAgentIds } from "../../model/definition.js"
import { admits } from "../../model/filter.js"
import { entriesOf, isList, type PlainObject, sameValue } from "../../model/json.js"
import { quote } from "../../model/suggest.js"
import type { Access, Binding, DesiredAgent, DesiredService, Grant } from "../Desired.js"
import { type Note, recording, type Report, type Reporter } from "../Report.js"
import type { TermsContext } from "../rules/compileTerms.js"
import { mergeOverrides } from "../rules/mergeOverrides.js"
import { clientOf, suggestion } from "./compileClient.js"

type Services = ReadonlyMap<string, DesiredService>
type Clients = Access["clients"]

interface Claim {
  readonly binding: Binding
  readonly client: string
}

const grantOf = (claims: ReadonlyArray<Claim>, winner: Claim): Grant | undefined => {
  const bound = claims.filter(({ binding }) => binding.service === winner.binding.service)
  const live = bound.filter(({ binding }) => !binding.dropped)
  if (live.length === 0) return undefined
  return {
    service: winner.binding.service,
    filters: bound.flatMap(({ binding }) => binding.terms ?? []),
    clients: live.map(({ client }) => client),
  }
}

const disagreementsIn = ({ filters }: Grant, { filter }: DesiredService): Array<string> => {
  const tools = new Set(filters.flatMap(({ overrides = {} }) => Object.keys(overrides)))
  return [...tools].flatMap((tool) => {
    const merged = mergeOverrides([filter, ...filters.filter((each) => admits(each)(tool))], tool)
    return typeof merged === "string"
      ? [`The overrides of ${quote(tool)} disagree on ${quote(merged)}, so it is withheld`]
      : []
  })
}

/** Settles what the held clients give. `personal` says that the answer is true of this agent alone. */
const grantsOf = (id: string, held: ReadonlyArray<string>, clients: Clients, services: Services, report: Reporter) => {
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
      claims.push({ client, binding: foreign ? { ...binding, dropped: true, terms: undefined } : binding })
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
    const service = grant && services.get(grant.service)
    if (!service) continue
    grants.set(name, grant)
    for (const disagreement of disagreementsIn(grant, service)) {
      personal = true
      const places = [...grant.clients.map(quote), ...(service.filter.overrides ? ["the definition"] : [])]
      report.error([], `${disagreement} from ${quote(name)}. Compare ${places.join(" and ")}.`)
    }
  }
  return { grants, personal }
}

const heldClients = (id: string, written: unknown, clients: Clients, report: Reporter): Array<string> => {
  if (!isList(written)) {
    report.error([], 'It must be a list of clients, such as ["web"].')
    return []
  }
  const held = written.filter((client, index): client is string => {
    if (typeof client !== "string") {
      report.error([index], "A client's name must be a string.")
      return false
    }
    if (client.startsWith("@") && client !== privateClient(id)) {
      report.error([index], `${quote(client)} is another agent's private client, so it is not given.`)
      return false
    }
    if (!clients.has(client) && client !== privateClient(id)) {
      report.warn([index], `There is no client ${quote(client)}.${suggestion(client, clients)}`)
    }
    return true
  })
  return [...new Set(held)]
}

/** A part that was compiled, with what was reported of it, so that it need not be compiled again. */
interface Remembered<A> {
  readonly written: unknown
  readonly value: A
  readonly notes: ReadonlyArray<Note>
}

/** The last result, kept so that one grant among thousands of agents compiles one of them. */
export interface AccessMemory {
  /** All that the mappings depend on in the services. */
  services?: string
  clients?: ReadonlyMap<string, Remembered<ReadonlyArray<Binding>>>
  /** An agent of which something was reported is compiled each time. */
  agents?: { readonly values: Access["agents"]; readonly noted: ReadonlySet<string> }
  /** The whole answer for these very documents, if nothing was reported of them. */
  whole?: { readonly clients: PlainObject; readonly agents: PlainObject; readonly access: Access } | undefined
}

const remember = <A>(written: unknown, compute: (report: Reporter) => A): Remembered<A> => {
  const notes: Array<Note> = []
  return { written, value: compute(recording(notes)), notes }
}

const replay = (notes: ReadonlyArray<Note>, kind: string, name: string, report: Report): void => {
  for (const { severity, path, message } of notes) report.at([name], `${kind} ${quote(name)}`)[severity](path, message)
}

/** What a variable holds may have changed, so such a client is compiled each time. */
const hasVariablePins = (bindings: ReadonlyArray<Binding>): boolean =>
  bindings.some(
    ({ overrides }) => overrides !== undefined && /\$\{(?!context:)|\{(?:env|file):/.test(JSON.stringify(overrides)),
  )

const withoutVariables: TermsContext = {
  env: {},
  baseDir: "",
  readFile: () => undefined,
  offline: true,
  untrusted: undefined,
}

/** Resolves the two mapping documents against the services. The absence of an `explained` one is reported elsewhere. */
export const compileAccess = (
  documents: { readonly clients: PlainObject; readonly agents: PlainObject },
  services: Services,
  reports: { readonly clients: Report; readonly agents: Report },
  explained: ReadonlySet<string> = new Set(),
  memory: AccessMemory = {},
  context: TermsContext = withoutVariables,
): Access => {
  const owners = JSON.stringify([
    [...explained],
    ...[...services].map(([name, { owner, filter }]) => [name, owner, filter.overrides]),
  ])
  const last: AccessMemory = memory.services === owners ? memory : {}
  if (last.whole?.clients === documents.clients && last.whole.agents === documents.agents) return last.whole.access

  const unchanged = new Set<string>()
  const clientParts = new Map<string, Remembered<ReadonlyArray<Binding>>>()
  for (const [name, written] of entriesOf(documents.clients)) {
    if (name === "$schema") continue
    const known = last.clients?.get(name)
    // Compared as text, because the order of a map is the order of the view.
    const equal = known && (known.written === written || JSON.stringify(known.written) === JSON.stringify(written))
    const same = equal && !hasVariablePins(known.value)
    if (same) unchanged.add(name)
    clientParts.set(
      name,
      same ? known : remember(written, (report) => clientOf(written, { ...context, services, explained }, report)),
    )
  }
  for (const [name, { notes }] of clientParts) replay(notes, "Client", name, reports.clients)
  const clients = new Map([...clientParts].map(([name, { value }]) => [name, value]))

  const alike = new Map<string, DesiredAgent>()
  const agentOf = (id: string, written: unknown, report: Reporter): DesiredAgent => {
    const held = heldClients(id, written, clients, report)
    const key = JSON.stringify(held)
    const shared = alike.get(key)
    if (shared) return shared
    const { grants, personal } = grantsOf(id, held, clients, services, report)
    const agent = { clients: held, grants }
    if (!personal) alike.set(key, agent)
    return agent
  }
  // What is said of a missing client depends on the names of all the others.
  const isUnchanged = (name: string): boolean => unchanged.has(name)
  const recalled = (id: string, written: unknown): DesiredAgent | undefined => {
    const known = last.agents?.noted.has(id) ? undefined : last.agents?.values.get(id)
    // With nothing to report, an agent was written as the list of its clients, but for repeats.
    return known && sameValue(known.clients, written) && known.clients.every(isUnchanged) ? known : undefined
  }
  const agents = new Map<string, DesiredAgent>()
  const noted = new Set<string>()
  const compiled = (id: string, written: unknown): DesiredAgent => {
    const { value, notes } = remember(written, (report) => agentOf(id, written, report))
    if (notes.length > 0) noted.add(id)
    replay(notes, "Agent", id, reports.agents)
    return value
  }
  for (const id of Object.keys(documents.agents)) {
    if (id === "$schema" || reservedAgentIds.has(id)) continue
    const written = documents.agents[id]
    agents.set(id, recalled(id, written) ?? compiled(id, written))
  }
  const access = { clients, agents }
  const silent = noted.size === 0 && [...clientParts.values()].every(({ notes }) => notes.length === 0)
  const fixed = silent && ![...clients.values()].some(hasVariablePins)
  memory.services = owners
  memory.clients = clientParts
  memory.agents = { values: agents, noted }
  memory.whole = fixed ? { ...documents, access } : undefined
  return access
}
