import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as access from "../config/write/accessEdits.js"
import type { ClientDefinition } from "../model/definition.js"
import { type EventOf, type EventType, isEventOf } from "../model/events.js"
import type { AgentInfo, ClientInfo, StoreStatus } from "../model/service.js"
import { makeContext, type StoreContext, type Write, write } from "./Context.js"
import type { Kernel } from "./Kernel.js"
import { perAgent } from "./perAgent.js"
import { listAgents, listClients, requiredDown } from "./reads.js"

export interface AccessWrites {
  /** Binds a service in the agent's private client. */
  readonly grant: (agent: string, service: string, options?: access.GrantOptions) => Write
  readonly revoke: (agent: string, localName: string) => Write
  readonly setClient: (name: string, bindings: ClientDefinition) => Write
  readonly deleteClient: (name: string) => Write
  readonly setAgent: (id: string, clients: ReadonlyArray<string>) => Write
  /** Removes the agent with its own services and private client. */
  readonly deleteAgent: (id: string) => Write
}

export interface StoreService extends AccessWrites {
  /** The context that sees every service. */
  readonly forStore: () => StoreContext
  readonly forAgent: (id: string) => StoreContext
  readonly status: () => StoreStatus
  /** Reads the config now. One that is rejected shows in the status that this gives. */
  readonly reload: () => Effect.Effect<StoreStatus>
  /** `*` is every type. Returns the function that unsubscribes. */
  readonly on: <T extends EventType | "*">(type: T, listener: (event: EventOf<T>) => unknown) => () => void
  readonly listAgents: () => Array<AgentInfo>
  readonly listClients: () => Array<ClientInfo>
}

/** One running kernel over one data space. */
export class Store extends Context.Service<Store, StoreService>()("mcpstore/Store") {}

export const makeStore = (kernel: Kernel, config: string): StoreService => {
  const own = makeContext(kernel, undefined)

  const status = (): StoreStatus => ({
    config,
    ...kernel.reconciler.revisions(),
    ready: requiredDown(kernel).length === 0,
    readOnly: kernel.readOnly() !== undefined,
    monitoring: kernel.host.monitoring(),
    services: own.listServices(),
  })

  return {
    forStore: () => own,
    forAgent: perAgent((id) => makeContext(kernel, id)),
    status,
    reload: () => Effect.map(kernel.reconciler.reconcile, status),
    on: (type, listener) => kernel.events.subscribe((event) => isEventOf(type, event) && listener(event)),
    listAgents: () => listAgents(kernel),
    listClients: () => listClients(kernel),
    grant: (agent, service, options) => write(kernel, access.grant(agent, service, options)),
    revoke: (agent, localName) => write(kernel, access.revoke(agent, localName)),
    setClient: (name, bindings) => write(kernel, access.setClient(name, bindings)),
    deleteClient: (name) => write(kernel, access.deleteClient(name)),
    setAgent: (id, clients) => write(kernel, access.setAgent(id, clients)),
    deleteAgent: (id) => write(kernel, access.deleteAgent(id)),
  }
}
