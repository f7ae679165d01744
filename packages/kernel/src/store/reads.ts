import type { VisibleService } from "../catalog/VisibleService.js"
import { toolsOf, type View } from "../catalog/View.js"
import { masked, maskedClients } from "../config/secrets/masking.js"
import type { PlainObject } from "../model/json.js"
import type { Prompt, Resource, ResourceTemplate, Tool } from "../model/mcp.js"
import type { AgentInfo, ClientInfo, ServiceInfo } from "../model/service.js"
import { didYouMean, quote } from "../model/suggest.js"
import { isUp } from "../service/health.js"
import type { Instance } from "../service/Instance.js"
import { nextAttemptOf } from "../service/supervise.js"
import type { Kernel } from "./Kernel.js"

/** A context's part of the config, with secrets masked and variables as they are written. */
export interface ShownConfig {
  readonly mcpServers: Readonly<Record<string, PlainObject>>
  /** Only the store's own context has these. */
  readonly mcpstore?: PlainObject
  readonly clients?: PlainObject
  readonly agents?: PlainObject
}

/** Reads are synchronous, come from memory and never touch a server. */
export interface Reads {
  readonly listServices: () => Array<ServiceInfo>
  /** Undefined if the view has no service of that name. */
  readonly getService: (name: string) => ServiceInfo | undefined
  readonly listTools: () => Array<Tool>
  readonly listResources: () => Array<Resource>
  readonly listResourceTemplates: () => Array<ResourceTemplate>
  readonly listPrompts: () => Array<Prompt>
  readonly showConfig: () => ShownConfig
}

/** The view of an agent or the store. Reading an agent that the config does not know warns once. */
export const viewOf = ({ host }: Kernel, agent: string | undefined): View => {
  const { agents } = host.catalog.desired()
  if (agent !== undefined && !agents.has(agent)) {
    host.warn(
      `The config has no agent ${quote(agent)}, so it has no tools.${agents.size > 500 ? "" : didYouMean(agent, agents.keys())}`,
    )
  }
  return host.catalog.view(agent)
}

const defined = <A extends object>(fields: A): Partial<A> => {
  const kept: Partial<A> = {}
  for (const key in fields) if (fields[key] !== undefined) kept[key] = fields[key]
  return kept
}

/** Why the old server still serves, if a new definition or a restart has failed. */
const behindOn = ({ service, serving, target }: Instance): string | undefined =>
  serving && (service.problem ?? (serving.target === target ? undefined : target?.error))

/** The part of a service's status that each agent's instance shows too. */
const activityOf = (instance: Instance): Omit<NonNullable<ServiceInfo["instances"]>[number], "agent"> => {
  const { health, serving, since, activeCalls } = instance
  const reason = behindOn(instance) ? ("previous-definition" as const) : health.reason
  const { pid, session } = serving?.connection ?? {}
  return {
    state: health.state,
    since,
    activeCalls,
    ...defined({ reason, pid, protocolVersion: session?.protocolVersion }),
  }
}

const infoOf = (instance: Instance, member: VisibleService): ServiceInfo => {
  const { service, health, serving } = instance
  const { session, output } = serving?.connection ?? {}
  const retrying = health.state === "unreachable" || health.state === "reconnecting"
  return {
    name: member.name,
    key: member.key,
    ...activityOf(instance),
    transport: service.transport,
    toolCount: member.listed ? toolsOf(member).length : 0,
    required: service.policy.required,
    ...defined({
      error: behindOn(instance) ?? health.error,
      description: service.description,
      owner: service.owner,
      nextAttemptAt: retrying && instance.retry.failures > 0 ? Math.round(nextAttemptOf(instance) ?? 0) : undefined,
      server: session?.server && { name: session.server.name, version: session.server.version },
      instructions: session?.instructions && output?.redact(session.instructions),
      stderr: (output?.tail() ?? instance.lastStderr) || undefined,
    }),
  }
}

const serviceInfo = ({ fleet }: Kernel, agent: string | undefined, member: VisibleService): ServiceInfo | undefined => {
  const instance = fleet.find(member.key, agent)
  if (!instance) return undefined
  const { stderr, ...info } = infoOf(instance, member)
  // A shared server's stderr may tell of other agents' calls.
  if (agent !== undefined)
    return stderr && (info.owner === agent || instance.agent === agent) ? { ...info, stderr } : info
  const instances = fleet
    .all(member.key)
    .flatMap((each) => (each.agent === undefined ? [] : [{ agent: each.agent, ...activityOf(each) }]))
  return {
    ...info,
    activeCalls: instances.reduce((sum, each) => sum + each.activeCalls, info.activeCalls),
    ...defined({ stderr, instances: instance.service.policy.isolated ? instances : undefined }),
  }
}

const shownConfig = (kernel: Kernel, agent: string | undefined): ShownConfig => {
  const { services, settings } = kernel.host.catalog.desired()
  const mcpServers = Object.fromEntries(
    [...viewOf(kernel, agent).members.values()].map(({ name, key }) => [
      name,
      masked(services.get(key)?.definition ?? {}),
    ]),
  )
  if (agent !== undefined) return { mcpServers }
  const { clients, agents } = kernel.reconciler.accepted().documents
  return {
    mcpServers,
    mcpstore: masked(settings.written),
    clients: maskedClients(clients.value),
    agents: structuredClone(agents.value),
  }
}

export const makeReads = (kernel: Kernel, agent: string | undefined): Reads => {
  const view = (): View => viewOf(kernel, agent)
  return {
    listServices: () => [...view().members.values()].flatMap((member) => serviceInfo(kernel, agent, member) ?? []),
    getService: (name) => {
      const member = view().members.get(name)
      return member && serviceInfo(kernel, agent, member)
    },
    listTools: () => [...view().tools()],
    listResources: () => [...view().resources()],
    listResourceTemplates: () => [...view().resourceTemplates()],
    listPrompts: () => [...view().prompts()],
    showConfig: () => shownConfig(kernel, agent),
  }
}

export const listAgents = ({ host }: Kernel): Array<AgentInfo> =>
  [...host.catalog.desired().agents].map(([id, { clients, grants }]) => ({
    id,
    clients: [...clients],
    services: [...grants].map(([name, { service }]) => ({ name, service })),
  }))

export const listClients = ({ host }: Kernel): Array<ClientInfo> =>
  [...host.catalog.desired().clients].map(([name, bindings]) => ({
    name,
    services: bindings.flatMap(({ dropped, ...binding }) => (dropped ? [] : [binding])),
  }))

/** The required services that are not up. */
export const requiredDown = ({ host, fleet }: Kernel): Array<Instance> =>
  [...host.catalog.desired().services.values()]
    .filter(({ policy, disabled }) => policy.required && !disabled)
    .flatMap(({ name }) => fleet.find(name, undefined) ?? [])
    .filter(({ health }) => !isUp(health.state))
