import type * as Mcp from "@modelcontextprotocol/client"
import * as Effect from "effect/Effect"
import { isList, isPlainObject, nestsDeeperThan, own, type PlainObject, sameValue } from "../model/json.js"
import { limits } from "../model/limits.js"
import { emptyListing, type Listing, type ListKind } from "../model/mcp.js"
import { quote } from "../model/suggest.js"
import { type Failure, isPause, isThrottle } from "./Channel.js"
import { hasValidHeaderMarks } from "./paramHeaders.js"
import type { Session } from "./Session.js"

type Warn = (message: string) => void

export interface ListHooks {
  readonly warn: Warn
  /** Stands around each request for tools, which a service cannot do without. */
  readonly insist: (asking: Effect.Effect<PlainObject, Failure>) => Effect.Effect<PlainObject, Failure>
  /** A list has come whole, with the shortest `ttlMs` of its pages if any has one. */
  readonly onFetched: (kind: ListKind, ttlMs: number | undefined) => void
  /** The server asked for a pause, so the list stays as it was. */
  readonly onPutOff: (kind: ListKind) => void
}

const METHOD_NOT_FOUND = -32601
/** How long the tools wait for a list that the service can do without. */
const OPTIONAL_LIST_MS = 5000
/** Comparing and serialising recurse, so anything deeper could overflow the stack. */
const MAX_DEPTH = 512

const sources = {
  tools: { method: "tools/list", capability: "tools" },
  resources: { method: "resources/list", capability: "resources" },
  resourceTemplates: { method: "resources/templates/list", capability: "resources" },
  prompts: { method: "prompts/list", capability: "prompts" },
} as const

const allPages = Effect.fnUntraced(function* (
  session: Session,
  kind: ListKind,
  { warn, insist, onFetched }: ListHooks,
): Effect.fn.Return<Array<unknown>, Failure> {
  const pages: Array<ReadonlyArray<unknown>> = []
  const cursors = new Set<string>()
  const ttls: Array<number> = []
  let count = 0
  for (let params: PlainObject = {}; ;) {
    const asking = session.request(sources[kind].method, params)
    // An empty cursor is a cursor. A server that meant "no more" by it turns it down, or starts over.
    const tentative = params.cursor === ""
    const page = yield* Effect.catchIf(
      kind === "tools" ? insist(asking) : asking,
      (failure) => tentative && (failure.kind === "rpc" || (failure.kind === "refused" && !isThrottle(failure))),
      () => Effect.succeed<PlainObject>({}),
    )
    const { [kind]: items, nextCursor: cursor, ttlMs } = page
    if (tentative && !isList(items)) break
    if (!isList(items))
      return yield* Effect.fail<Failure>({ kind: "malformed", message: `its answer has no list of ${kind}` })
    pages.push(items)
    count += items.length
    if (typeof ttlMs === "number") ttls.push(ttlMs)
    if (typeof cursor !== "string" || cursors.has(cursor)) break
    if (pages.length >= limits.listPages || count >= limits.listItems) {
      warn(`Its list of ${kind} was cut off at ${count} items in ${pages.length} pages.`)
      break
    }
    cursors.add(cursor)
    params = { cursor }
  }
  onFetched(kind, ttls.length === 0 ? undefined : Math.min(...ttls))
  return pages.flat().slice(0, limits.listItems)
})

const hasText = <K extends string>(item: unknown, key: K): item is PlainObject & Record<K, string> => {
  const value = own(item, key)
  return typeof value === "string" && value !== ""
}

const isSound = (tool: PlainObject & { readonly name: string }): tool is PlainObject & Mcp.Tool =>
  own(tool.inputSchema, "type") === "object" && (tool.description === undefined || typeof tool.description === "string")

const repairTool = (tool: PlainObject & { readonly name: string }, warn: Warn): Mcp.Tool => {
  if (isSound(tool)) return tool
  const { inputSchema, description, ...rest } = tool
  if (own(inputSchema, "type") !== "object")
    warn(`The input schema of its tool ${quote(tool.name)} was repaired to be an object.`)
  return {
    ...rest,
    ...(typeof description === "string" && { description }),
    inputSchema: { ...(isPlainObject(inputSchema) && inputSchema), type: "object" },
  }
}

/** Each usable item once. One that is unchanged stays the object that it was, and so does an unchanged list. */
const usable = <Id extends string, A extends Record<Id, string>>(
  items: ReadonlyArray<unknown>,
  id: Id,
  before: ReadonlyArray<A>,
  accept: (item: PlainObject & Record<Id, string>) => A | undefined,
  skip: () => void,
): ReadonlyArray<A> => {
  const old = new Map<string, A>(before.map((item) => [item[id], item]))
  const kept = new Map<string, A>()
  for (const raw of items) {
    const item = hasText(raw, id) && !nestsDeeperThan(raw, MAX_DEPTH) ? accept(raw) : undefined
    if (item === undefined) skip()
    else if (!kept.has(item[id]))
      kept.set(item[id], sameValue(old.get(item[id]), item) ? (old.get(item[id]) ?? item) : item)
  }
  const list = [...kept.values()]
  return list.length === before.length && list.every((item, index) => item === before[index]) ? before : list
}

/** Turns lists as a server or the cache gave them into a listing. A list that is not given stays as it was. */
export const toListing = (
  lists: Partial<Record<ListKind, ReadonlyArray<unknown> | undefined>>,
  before: Listing | undefined,
  warn: Warn,
  acceptsTool: (tool: Mcp.Tool) => boolean = () => true,
): Listing => {
  const old = before ?? emptyListing
  const read = <Id extends string, A extends Record<Id, string>>(
    kind: ListKind,
    id: Id,
    previous: ReadonlyArray<A>,
    accept: (item: PlainObject & Record<Id, string>) => A | undefined,
  ): ReadonlyArray<A> => {
    const items = lists[kind]
    return items
      ? usable(items, id, previous, accept, () => warn(`One of its ${kind} is malformed and was skipped.`))
      : previous
  }
  const nameOr = (item: PlainObject, fallback: string): string => (hasText(item, "name") ? item.name : fallback)
  const next: Listing = {
    tools: read("tools", "name", old.tools, (item) => [repairTool(item, warn)].find(acceptsTool)),
    resources: read("resources", "uri", old.resources, (item) => ({ ...item, name: nameOr(item, item.uri) })),
    resourceTemplates: read("resourceTemplates", "uriTemplate", old.resourceTemplates, (item) => ({
      ...item,
      name: nameOr(item, item.uriTemplate),
    })),
    prompts: read("prompts", "name", old.prompts, (item) => item),
  }
  return before && sameValue(before, next) ? before : next
}

const indexes = new WeakMap<Listing, ReadonlyMap<string, Mcp.Tool>>()

export const rawTool = (listing: Listing | undefined, name: string): Mcp.Tool | undefined => {
  if (!listing) return undefined
  if (!indexes.has(listing)) indexes.set(listing, new Map(listing.tools.map((tool) => [tool.name, tool])))
  return indexes.get(listing)?.get(name)
}

/** Asks for the given lists. Only the tools of a server that says it has tools can fail it. */
export const fetchListing = (
  session: Session,
  kinds: ReadonlyArray<ListKind>,
  before: Listing | undefined,
  hooks: ListHooks,
): Effect.Effect<Listing, Failure> => {
  const { warn, onPutOff } = hooks
  const fetch = (kind: ListKind): Effect.Effect<ReadonlyArray<unknown> | undefined, Failure> => {
    const declared = session.capabilities[sources[kind].capability] !== undefined
    if (!declared && kind !== "tools") return Effect.succeed([])
    const pages = Effect.catchIf(
      allPages(session, kind, hooks),
      (failure) => failure.kind === "rpc" && failure.code === METHOD_NOT_FOUND,
      () => Effect.succeed([]),
    )
    if (declared && kind === "tools") return pages
    return pages.pipe(
      Effect.catchIf(isPause, () =>
        Effect.as(
          Effect.sync(() => onPutOff(kind)),
          undefined,
        ),
      ),
      Effect.timeout(OPTIONAL_LIST_MS),
      Effect.catch(({ message }) =>
        Effect.sync(() => {
          if (!declared) return []
          warn(`Its ${kind} could not be listed: ${message ?? "it did not answer"}`)
          return undefined
        }),
      ),
    )
  }
  return Effect.map(Effect.forEach(kinds, fetch, { concurrency: "unbounded" }), (lists) =>
    toListing(
      Object.fromEntries(kinds.map((kind, index) => [kind, lists[index]])),
      before,
      warn,
      session.routesByHeader ? hasValidHeaderMarks : undefined,
    ),
  )
}
