import type { Adapter, StoreContext, Write } from "@mcpstore/kernel"
import type { Chain, ChainLinks, Context } from "./Context.js"

/** What a chain needs of its context. */
export interface Link {
  readonly context: () => Context
  readonly write: (work: (context: StoreContext) => Write) => Promise<ReadonlyArray<string>>
  readonly awaitServices: (keys: ReadonlyArray<string>) => Promise<void>
}

/** The services that a chain has added so far. It rejects if a link failed. */
export type Progress = Promise<ReadonlyArray<string>>

/**
 * A chain's Promise and its next link both hang on the same progress. Once something is chained on, the failure is
 * that link's to report, and this Promise must not report it again as unhandled.
 */
export const linked = <A, M extends object>(
  progress: Progress,
  value: () => A,
  members: (next: () => Progress) => M,
): Promise<A> & M => {
  const promise = progress.then(value)
  const next = (): Progress => (promise.catch(() => undefined), progress)
  return Object.assign(promise, members(next))
}

export const extended = (progress: Progress, write: () => Promise<ReadonlyArray<string>>): Progress =>
  progress.then(async (added) => [...added, ...(await write())])

export const linksOf = (link: Link, progress: () => Progress): ChainLinks => {
  const then = (work: (context: StoreContext) => Write): Chain =>
    chainOf(
      link,
      extended(progress(), () => link.write(work)),
    )
  const end = <A>(read: (context: Context) => A | Promise<A>): Promise<A> =>
    progress()
      .then(link.awaitServices)
      .then(() => read(link.context()))
  const now = <A>(act: (context: Context) => Promise<A>): Promise<A> => progress().then(() => act(link.context()))

  function adapt<Out, Options>(adapter: Adapter<string, Out, Options>, options?: Options): { listTools(): Promise<Out> }
  function adapt(name: string, options?: unknown): { listTools(): Promise<unknown> }
  function adapt(
    adapter: Adapter<string, unknown, unknown> | string,
    options?: unknown,
  ): { listTools(): Promise<unknown> } {
    const adapted = (context: Context) =>
      typeof adapter === "string" ? context.for(adapter, options) : context.for(adapter, options)
    return { listTools: () => end((context) => adapted(context).listTools()) }
  }

  return {
    addService: (input, options) => then((context) => context.addService(input, options)),
    updateService: (name, definition) => then((context) => context.updateService(name, definition)),
    patchService: (name, partial) => then((context) => context.patchService(name, partial)),
    deleteService: (name) => then((context) => context.deleteService(name)),
    resetConfig: () => then((context) => context.resetConfig()),
    for: adapt,
    listServices: () => end((context) => context.listServices()),
    getService: (name) => end((context) => context.getService(name)),
    listTools: () => end((context) => context.listTools()),
    listResources: () => end((context) => context.listResources()),
    listResourceTemplates: () => end((context) => context.listResourceTemplates()),
    listPrompts: () => end((context) => context.listPrompts()),
    showConfig: () => end((context) => context.showConfig()),
    callTool: (...args) => end((context) => context.callTool(...args)),
    useTool: (...args) => end((context) => context.useTool(...args)),
    readResource: (...args) => end((context) => context.readResource(...args)),
    getPrompt: (...args) => end((context) => context.getPrompt(...args)),
    checkServices: (name) => end((context) => context.checkServices(name)),
    refreshTools: (name) => end((context) => context.refreshTools(name)),
    ready: (options) => now((context) => context.ready(options)),
    waitService: (...args) => now((context) => context.waitService(...args)),
    restartService: (name) => now((context) => context.restartService(name)),
    stopService: (name) => now((context) => context.stopService(name)),
    beginLogin: (...args) => now((context) => context.beginLogin(...args)),
    finishLogin: (...args) => now((context) => context.finishLogin(...args)),
    logout: (name) => now((context) => context.logout(name)),
    getStats: (filter) => now((context) => context.getStats(filter)),
    listCalls: (filter) => now((context) => context.listCalls(filter)),
    listAlerts: () => now((context) => context.listAlerts()),
  }
}

const chainOf = (link: Link, progress: Progress): Chain => linked(progress, link.context, (next) => linksOf(link, next))
