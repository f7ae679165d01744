import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Fiber from "effect/Fiber"
import * as Scope from "effect/Scope"
import * as Semaphore from "effect/Semaphore"
import type { Desired, PluginRequest } from "../config/Desired.js"
import { canonicalText, isList } from "../model/json.js"
import { redactor } from "../model/secrets.js"
import {
  Origin,
  type Plugin,
  refusalOf,
  type Registration,
  registrationsOf,
  Registry,
  RegistryScope,
  type RegistryService,
} from "../plugin/Registry.js"
import { buildPlugin } from "./buildPlugin.js"

/** Finds the package or file that a config names, and makes its plugin from the options. */
export type ImportPlugin = (specifier: string, options: unknown, baseDir: string) => Promise<Plugin<unknown>>

/**
 * The plugins that `mcpstore.plugins` asks for, each in a scope of its own. A plugin is built aside and then
 * registered whole, so one with new options takes over with no gap, and one that fails leaves the old in place.
 */
export interface ConfigPlugins {
  /** Loads what is new, tries again after an edit what failed, and unloads what is gone. It waits only briefly. */
  readonly sync: (desired: Desired) => Effect.Effect<void>
  /** Completes once each has loaded or failed. */
  readonly settled: Effect.Effect<void>
  readonly problemOf: (request: PluginRequest) => string | undefined
}

/** One attempt to load a plugin with one set of options. */
interface Attempt {
  readonly options: string
  readonly revision: string
  readonly scope: Scope.Closeable
  readonly offers: Set<Registration>
  state: "loading" | "built" | "failed"
  loading?: Fiber.Fiber<void>
}

/** One entry of the list. */
interface Entry {
  readonly specifier: string
  index: number
  latest: Attempt
  /** The attempt that serves until the latest can. */
  previous?: Attempt | undefined
  problem?: string | undefined
}

/** How long an edit waits for its plugins, so that a quick one and its services arrive together. */
const GRACE_MS = 1000

const optionsOf = (request: PluginRequest): string => canonicalText([request.options])

/** Pairs each request with its entry: one with the same options if there is one, or else any of the same plugin. */
const pair = (requests: ReadonlyArray<PluginRequest>, entries: ReadonlyArray<Entry>): Map<PluginRequest, Entry> => {
  const pairs = new Map<PluginRequest, Entry>()
  const free = new Set(entries)
  for (const exactly of [true, false]) {
    for (const request of requests.filter((each) => !pairs.has(each))) {
      const entry = [...free].find(
        ({ specifier, latest }) =>
          specifier === request.specifier && (!exactly || latest.options === optionsOf(request)),
      )
      if (entry && free.delete(entry)) pairs.set(request, entry)
    }
  }
  return pairs
}

/** The plugins whose entries are written but could not be compiled, as when a variable is unset. */
const stalledIn = ({ settings }: Desired): Array<unknown> =>
  (isList(settings.written.plugins) ? settings.written.plugins : [])
    .filter((_, index) => !settings.plugins.some((request) => request.index === index))
    .map((written) => (isList(written) ? written[0] : written))

const firstRefusal = ({ offers }: Attempt, taken: ReadonlyArray<Registration>): string | undefined =>
  [...offers].map((offer, index, all) => refusalOf(offer, [...taken, ...all.slice(0, index)])).find(Boolean)

const describeProblem = ({ problem, previous }: Entry): string | undefined =>
  problem?.replace(/\.?$/, previous ? ". It runs on with its previous options." : ".")

export const makeConfigPlugins = Effect.fnUntraced(function* (
  importPlugin: ImportPlugin | undefined,
  onProblems: () => void,
): Effect.fn.Return<ConfigPlugins, never, Registry | Scope.Scope> {
  const [registry, running] = [yield* Registry, yield* Effect.scope]
  const home = Scope.forkUnsafe((yield* RegistryScope) ?? running, "parallel")
  const published = new Map<Registration, Scope.Closeable>()
  const turn = Semaphore.makeUnsafe(1)
  let entries: ReadonlyArray<Entry> = []
  let reported = canonicalText([])

  const retire = ({ loading, scope }: Attempt): Effect.Effect<unknown> => {
    const closing = Effect.andThen(loading ? Fiber.interrupt(loading) : Effect.void, Scope.close(scope, Exit.void))
    return Effect.forkIn(closing, home, { uninterruptible: true })
  }

  /** Makes the registry hold what the list asks for. Of two that clash the earlier wins, whichever loaded first. */
  const publish = Effect.gen(function* () {
    const ours = new Set([...published.keys()].map(({ plugin }) => plugin))
    const foreign = registrationsOf(registry).filter(({ plugin }) => !ours.has(plugin))
    const wanted: Array<Registration> = []
    const superseded: Array<Attempt> = []
    for (const entry of entries) {
      const { latest, previous } = entry
      const taken = [...foreign, ...wanted]
      if (latest.state === "built") entry.problem = firstRefusal(latest, taken)
      if (latest.state === "built" && entry.problem === undefined) {
        wanted.push(...latest.offers)
        if (previous) superseded.push(previous)
        entry.previous = undefined
      } else if (previous && firstRefusal(previous, taken) === undefined) wanted.push(...previous.offers)
    }

    for (const [offer, scope] of published) {
      if (!wanted.includes(offer) && published.delete(offer)) yield* Scope.close(scope, Exit.void)
    }
    for (const offer of wanted.filter((each) => !published.has(each))) {
      const scope = Scope.forkUnsafe(home)
      published.set(offer, scope)
      const adding = Effect.provideService(registry.add(offer.kind, offer.plugin), Origin, offer.origin)
      yield* Effect.orDie(Scope.provide(adding, scope))
    }
    yield* Effect.forEach(superseded, retire)
    const problems = canonicalText(entries.flatMap((entry) => describeProblem(entry) ?? []))
    if (problems !== reported) onProblems()
    reported = problems
  }).pipe(Effect.uninterruptible, turn.withPermit)

  /** The registry as a plugin sees it: what it adds is only offered. */
  const aside = (attempt: Attempt, origin: string): RegistryService => {
    const change = (apply: () => void): Effect.Effect<void> =>
      Effect.suspend(() => (apply(), attempt.state === "built" ? publish : Effect.void))
    return {
      ...registry,
      add: (kind, plugin) => {
        const offer = { kind, plugin, origin }
        return Effect.acquireRelease(
          change(() => attempt.offers.add(offer)),
          () => change(() => attempt.offers.delete(offer)),
        )
      },
    }
  }

  const load = (entry: Entry, request: PluginRequest, desired: Desired, using: ImportPlugin): Effect.Effect<void> => {
    const { specifier, latest: attempt } = entry
    return buildPlugin(specifier, () => using(specifier, request.options, desired.baseDir)).pipe(
      Effect.provideService(Registry, aside(attempt, specifier)),
      Scope.provide(attempt.scope),
      Effect.matchEffect({
        onSuccess: () => Effect.sync(() => (attempt.state = "built")),
        onFailure: ({ message }) => {
          attempt.state = "failed"
          if (entry.latest === attempt) entry.problem = redactor(desired.settings.secrets)(message)
          return retire(attempt)
        },
      }),
      Effect.andThen(publish),
    )
  }

  const isCurrent = ({ latest }: Entry, request: PluginRequest, { revision }: Desired): boolean =>
    latest.options === optionsOf(request) && (latest.state !== "failed" || latest.revision === revision)

  /** Gives an entry, new or old, a fresh attempt. */
  const renew = Effect.fnUntraced(function* (entry: Entry | undefined, request: PluginRequest, { revision }: Desired) {
    const { specifier, index } = request
    const options = optionsOf(request)
    const latest: Attempt = { options, revision, scope: Scope.forkUnsafe(home), offers: new Set(), state: "loading" }
    if (!entry) return { specifier, index, latest }
    const before = entry.latest
    const serves = before.state === "built" && entry.problem === undefined
    if (!serves) yield* retire(before)
    const problem = before.options === options ? entry.problem : undefined
    return Object.assign(entry, { latest, problem, previous: serves ? before : entry.previous })
  })

  const sync = Effect.fnUntraced(function* (desired: Desired) {
    if (!importPlugin) return
    const [before, requests] = [entries, desired.settings.plugins]
    const pairs = pair(requests, before)
    const listed: Array<Entry> = []
    const loads: Array<Fiber.Fiber<void>> = []
    for (const request of requests) {
      const known = pairs.get(request)
      const entry: Entry = known && isCurrent(known, request, desired) ? known : yield* renew(known, request, desired)
      entry.index = request.index
      listed.push(entry)
      if (entry.latest.loading) continue
      entry.latest.loading = yield* Effect.forkIn(load(entry, request, desired, importPlugin), running)
      // One that failed before may hang again, and must not hold up every edit.
      if (entry.problem === undefined) loads.push(entry.latest.loading)
    }

    const stalled = stalledIn(desired)
    const kept = before.filter((entry) => !listed.includes(entry) && stalled.includes(entry.specifier))
    entries = [...listed, ...kept]
    const gone = before.filter((entry) => !entries.includes(entry))
    if (entries.length !== before.length || entries.some((entry, index) => entry !== before[index])) yield* publish
    yield* Effect.forEach(
      gone.flatMap(({ latest, previous }) => (previous ? [latest, previous] : [latest])),
      retire,
    )
    if (loads.length > 0) yield* Effect.timeoutOption(Fiber.awaitAll(loads), GRACE_MS)
  })

  const problemOf = (request: PluginRequest): string | undefined => {
    const entry = entries.find(({ index, specifier }) => index === request.index && specifier === request.specifier)
    return entry && describeProblem(entry)
  }

  return {
    sync,
    settled: Effect.suspend(() => Effect.asVoid(Fiber.awaitAll(entries.flatMap(({ latest }) => latest.loading ?? [])))),
    problemOf,
  }
})
