import {
  awaitServices,
  type Kernel,
  makeAdapt,
  type Reads,
  type StoreContext,
  type ToolSource,
  type Write,
} from "@mcpstore/kernel"
import type * as Effect from "effect/Effect"
import { type Link, linksOf } from "./chain.js"
import type { Calls, Context, Control, MonitoringReads } from "./Context.js"

export interface RunOptions {
  readonly signal?: AbortSignal | undefined
  readonly timeoutMs?: number | undefined
}

/** What stands behind a context: one store for good, or whichever store a tenant has at the moment. */
export interface Backing {
  readonly reads: () => Reads
  readonly run: <A>(
    work: (context: StoreContext, kernel: Kernel) => Effect.Effect<A, unknown>,
    options?: RunOptions,
  ) => Promise<A>
  readonly tools: ToolSource
}

export interface Facade {
  readonly context: Context
  readonly link: Link
}

const operationsOf = ({ run }: Backing): Calls & Control & MonitoringReads => {
  const callTool: Calls["callTool"] = (name, args, options) =>
    run((context) => context.callTool(name, args, options), options)
  return {
    callTool,
    useTool: callTool,
    readResource: (uri, options) => run((context) => context.readResource(uri, options), options),
    getPrompt: (name, args, options) => run((context) => context.getPrompt(name, args, options), options),
    ready: (options) => run((context) => context.ready(options), options),
    waitService: (name, options) => run((context) => context.waitService(name, options), options),
    restartService: (name) => run((context) => context.restartService(name)),
    stopService: (name) => run((context) => context.stopService(name)),
    checkServices: (name) => run((context) => context.checkServices(name)),
    refreshTools: (name) => run((context) => context.refreshTools(name)),
    beginLogin: (name, options) => run((context) => context.beginLogin(name, options)),
    finishLogin: (name, callbackUrl) => run((context) => context.finishLogin(name, callbackUrl)),
    logout: (name) => run((context) => context.logout(name)),
    getStats: (filter) => run((context) => context.getStats(filter)),
    listCalls: (filter) => run((context) => context.listCalls(filter)),
    listAlerts: () => run((context) => context.listAlerts()),
  }
}

/** The Promise face of a context. It has no `then`, so a Promise can resolve to it. */
export const makeFacade = (backing: Backing): Facade => {
  const { reads, run } = backing
  const link: Link = {
    context: () => context,
    write: (work: (context: StoreContext) => Write) => run(work),
    awaitServices: (keys) => run((_, kernel) => awaitServices(kernel, keys)),
  }
  const { addService, updateService, patchService, deleteService, resetConfig } = linksOf(link, async () => [])
  const context: Context = {
    listServices: () => reads().listServices(),
    getService: (name) => reads().getService(name),
    listTools: () => reads().listTools(),
    listResources: () => reads().listResources(),
    listResourceTemplates: () => reads().listResourceTemplates(),
    listPrompts: () => reads().listPrompts(),
    showConfig: () => reads().showConfig(),
    for: makeAdapt(backing.tools),
    ...operationsOf(backing),
    addService,
    updateService,
    patchService,
    deleteService,
    resetConfig,
  }
  return { context, link }
}
