import {
  type Booted,
  Catalog,
  Contexts,
  Events,
  noOffering,
  offeringOf,
  type Reads,
  ServiceUnavailable,
  type StoreContext,
  type ToolSource,
  type View,
  toPromise,
} from "@mcpstore/kernel"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import type { Backing, RunOptions } from "../facade.js"
import type { Tenant } from "./Tenant.js"

const LOAD_PATIENCE_MS = 30_000

const nothing: Reads = {
  listServices: () => [],
  getService: () => undefined,
  listTools: () => [],
  listResources: () => [],
  listResourceTemplates: () => [],
  listPrompts: () => [],
  showConfig: () => ({ mcpServers: {} }),
}

export const contextIn = ({ store }: Booted, agent: string | undefined): StoreContext =>
  agent === undefined ? store.forStore() : store.forAgent(agent)

export const waitForLoad = (tenant: Tenant, { signal, timeoutMs = LOAD_PATIENCE_MS }: RunOptions): Promise<unknown> =>
  toPromise(
    Effect.timeoutOption(
      Effect.promise(() => tenant.loaded),
      timeoutMs,
    ),
    signal,
  )

export interface TenantHandle {
  /** The tenant as it is now, counted as used, and loading if it was not there. Nothing once all are closed. */
  readonly use: () => Tenant | undefined
  /** The same without the counting and the loading. */
  readonly peek: () => Tenant | undefined
  readonly subscribe: (listener: () => void) => () => void
}

/** A tenant's context holds no store, so it works again after an eviction. */
export const tenantBacking = ({ use, peek, subscribe }: TenantHandle, agent: string | undefined): Backing => {
  const viewOf = (booted: Booted | undefined): View | undefined =>
    booted && Context.get(booted.services, Catalog).view(agent)
  const toolsOf = ({ services }: Booted): ToolSource => Context.get(services, Contexts).tools(agent)
  let notifying = false
  // Telling a subscriber of an eviction makes it read the tools, and that must not load the tenant again.
  const live = (): Booted | undefined => (notifying ? peek() : use())?.live()

  const leased = async <A>(work: (booted: Booted) => Promise<A>, options: RunOptions = {}): Promise<A> => {
    const tenant = use()
    if (!tenant) throw new ServiceUnavailable({ service: "", message: "The tenants are closed." })
    tenant.leases++
    try {
      if (tenant.state() === "loading") await waitForLoad(tenant, options)
      const booted = tenant.live()
      if (booted) return await work(booted)
      throw new ServiceUnavailable({
        service: "",
        message: `The tenant has no services, because it is ${tenant.state()}.`,
      })
    } finally {
      tenant.leases--
      tenant.lastUsed = performance.now()
    }
  }

  const quietly = (listener: () => void) => (): void => {
    notifying = true
    try {
      listener()
    } finally {
      notifying = false
    }
  }

  const warn = (message: string): void => {
    const booted = peek()?.live()
    if (booted) Context.get(booted.services, Events).warn(message)
  }

  const onChange = (listener: () => void): (() => void) => {
    let seen = viewOf(peek()?.live())
    return subscribe(
      quietly(() => {
        const before = seen
        seen = viewOf(peek()?.live())
        try {
          if (seen !== before) listener()
        } catch (error) {
          warn(`An onChange listener threw: ${String(error)}`)
        }
      }),
    )
  }

  const lease = Effect.suspend(() => {
    const tenant = peek()
    return tenant
      ? Effect.acquireRelease(
          Effect.sync(() => tenant.leases++),
          () => Effect.sync(() => tenant.leases--),
        )
      : Effect.void
  })

  return {
    reads: () => {
      const booted = live()
      return booted ? contextIn(booted, agent) : nothing
    },
    run: (work, options) =>
      leased((booted) => toPromise(work(contextIn(booted, agent), booted), options?.signal), options),
    onChange,
    lease,
    tools: {
      offering: (narrowing) => {
        const view = viewOf(live())
        return view ? offeringOf(view, narrowing) : noOffering
      },
      search: (query, limit) => leased((booted) => toolsOf(booted).search(query, limit)),
      call: (tool, args, options) => leased((booted) => toolsOf(booted).call(tool, args, options), options),
      needsApproval: (tool, args, user) => {
        const booted = live()
        return booted !== undefined && toolsOf(booted).needsApproval(tool, args, user)
      },
      mayNeedApproval: (tool) => {
        const booted = live()
        return booted !== undefined && toolsOf(booted).mayNeedApproval(tool)
      },
      subscribe: (listener) => subscribe(quietly(listener)),
      adapters: () => {
        const booted = live()
        return booted ? toolsOf(booted).adapters() : []
      },
      warn,
    },
  }
}
