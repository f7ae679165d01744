import type { Adapter, Narrowing } from "@mcpstore/kernel"
import type { Chain, ChainLinks, Context } from "./Context.js"
import { fromMembers, invoke } from "./members.js"

/** What a chain needs of its context. */
export interface Link {
  readonly context: () => Context
  readonly write: (name: string, args: ReadonlyArray<unknown>) => Promise<ReadonlyArray<string>>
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
  const next = (): Progress => {
    promise.catch(() => undefined)
    return progress
  }
  return Object.assign(promise, members(next))
}

export const extended = (progress: Progress, write: () => Promise<ReadonlyArray<string>>): Progress =>
  progress.then(async (added) => [...added, ...(await write())])

export const linksOf = (link: Link, progress: () => Progress): ChainLinks => {
  const end = <A>(read: (context: Context) => A | Promise<A>): Promise<A> =>
    progress()
      .then(link.awaitServices)
      .then(() => read(link.context()))

  function adapt<Out, Options>(
    adapter: Adapter<string, Out, Options>,
    options?: Options | Narrowing,
  ): { listTools(): Promise<Out> }
  function adapt(name: string, options?: unknown): { listTools(): Promise<unknown> }
  function adapt(
    adapter: Adapter<string, unknown, unknown> | string,
    options?: unknown,
  ): { listTools(): Promise<unknown> } {
    const adapted = (context: Context) =>
      typeof adapter === "string" ? context.for(adapter, options) : context.for(adapter, options)
    return { listTools: () => end((context) => adapted(context).listTools()) }
  }

  const methods = fromMembers<Omit<ChainLinks, "for">>((name, { kind }) => (...args) => {
    if (kind === "write")
      return chainOf(
        link,
        extended(progress(), () => link.write(name, args)),
      )
    const act = (context: Context): unknown => invoke(context, name, args)
    return kind === "control" ? progress().then(() => act(link.context())) : end(act)
  })
  return { ...methods, for: adapt }
}

export const chainOf = (link: Link, progress: Progress): Chain =>
  linked(progress, link.context, (next) => linksOf(link, next))
