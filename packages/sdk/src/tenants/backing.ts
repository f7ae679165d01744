import { type Booted, type Reads, ServiceUnavailable, type Tool, toolSourceOf, toPromise } from "@mcpstore/kernel"
import * as Effect from "effect/Effect"
import type { Backing, RunOptions } from "../facade.js"
import type { Tenant } from "./Tenant.js"

const LOAD_PATIENCE_MS = 30_000
const noTools: ReadonlyArray<Tool> = []

const nothing: Reads = {
  listServices: () => [],
  getService: () => undefined,
  listTools: () => [],
  listResources: () => [],
  listResourceTemplates: () => [],
  listPrompts: () => [],
  showConfig: () => ({ mcpServers: {} }),
}

export const waitForLoad = (tenant: Tenant, { signal, timeoutMs = LOAD_PATIENCE_MS }: RunOptions): Promise<unknown> =>
  toPromise(
    Effect.timeoutOption(
      Effect.promise(() => tenant.loaded),
      timeoutMs,
    ),
    signal,
  )

export interface Access {
  /** The tenant as it is now, counted as used, and loading if it was not there. Nothing once all are closed. */
  readonly use: () => Tenant | undefined
  /** The same without the counting and the loading. */
  readonly peek: () => Tenant | undefined
  readonly subscribe: (listener: () => void) => () => void
}

/** A tenant's context holds no store, so it works again after an eviction. */
export const tenantBacking = ({ use, peek, subscribe }: Access): Backing => {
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
      tenant.lastUsed = Date.now()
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

  return {
    reads: () => live()?.store.forStore() ?? nothing,
    run: (work, options) =>
      leased(({ store, kernel }) => toPromise(work(store.forStore(), kernel), options?.signal), options),
    tools: {
      tools: () => live()?.kernel.host.catalog.view(undefined).tools() ?? noTools,
      call: (tool, args, options) =>
        leased(({ kernel }) => toolSourceOf(kernel, undefined).call(tool, args, options), options),
      subscribe: (listener) => subscribe(quietly(listener)),
      adapters: () => live()?.kernel.registry.all("adapter") ?? [],
      warn: (message) => peek()?.live()?.kernel.host.warn(message),
    },
  }
}
