import * as Clock from "effect/Clock"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import * as Semaphore from "effect/Semaphore"
import { makeCatalog } from "../catalog/Catalog.js"
import { compileMonitoring } from "../config/compile/compileSettings.js"
import { nothingDesired } from "../config/Desired.js"
import { reportInto } from "../config/Report.js"
import type { Diagnostic } from "../model/diagnostic.js"
import { type ConfigError, configError, type LoginRequired, type ServiceUnavailable } from "../model/errors.js"
import type { InputHandlers } from "../model/mcp.js"
import { defaultMonitoring, type Monitoring } from "../model/settings.js"
import { ConfigSource } from "../plugin/ConfigSource.js"
import { Registry } from "../plugin/Registry.js"
import { StateStore } from "../plugin/StateStore.js"
import type { AuthHook } from "../plugin/Transport.js"
import { makeDeadline } from "../call/Deadlines.js"
import { makeEvents } from "../model/EventBus.js"
import { makeFleet } from "../service/Fleet.js"
import type { Host } from "../runtime/Host.js"
import type { LoaderOptions } from "../reconcile/Loader.js"
import { makeReconciler } from "../reconcile/Reconciler.js"
import { unavailable } from "../call/send.js"
import { makeSignal } from "../model/Signal.js"
import { makeToolCache } from "../service/ToolCache.js"
import { restart } from "./control.js"
import type { Kernel } from "./Kernel.js"
import { makeMonitors } from "../extensions/Monitors.js"
import { requiredDown } from "./reads.js"
import { toPromise } from "./toPromise.js"
import { makeStore, type StoreService } from "./Store.js"

export interface BootOptions extends LoaderOptions, InputHandlers {
  readonly tenant?: string | undefined
  readonly auth?: AuthHook | undefined
  /** Wins over the config's. */
  readonly monitoring?: Partial<Monitoring> | undefined
  /** Yields to the config's. */
  readonly defaults?: Partial<Monitoring>
  readonly watch: boolean
  readonly wait: boolean
  /** The reason to give for refusing writes. */
  readonly readOnly?: string | undefined
  /** The source is no file, so a literal credential in it is no mistake. */
  readonly inMemory: boolean
  /** Advertise elicitation and sampling, for a gateway whose calls bring their own handlers. */
  readonly relay?: boolean | undefined
  /** Start a service only when something needs it, for a command that runs once. */
  readonly onDemand?: boolean | undefined
}

export interface Booted {
  readonly store: StoreService
  readonly kernel: Kernel
}

export type BootError = ConfigError | ServiceUnavailable | LoginRequired

const CONCURRENT_STARTS = 16

const checkedMonitoring = (given: unknown): Effect.Effect<Partial<Monitoring>, ConfigError> => {
  const problems: Array<Diagnostic> = []
  const valid = compileMonitoring(
    given,
    reportInto(problems, { file: "monitoring option", locate: () => ({ line: 1, column: 1 }) }),
  )
  return problems.length === 0 ? Effect.succeed(valid) : configError(problems)
}

const makeHost = Effect.fnUntraced(function* (options: BootOptions) {
  const [clock, state] = [yield* Clock.Clock, yield* StateStore]
  const now = (): number => clock.currentTimeMillisUnsafe()
  const events = makeEvents(now, options.tenant)
  const catalog = makeCatalog(nothingDesired, events.warn)
  const overrides = yield* checkedMonitoring(options.monitoring)
  let merged: { readonly from: unknown; readonly value: Monitoring } | undefined

  const monitoring = (): Monitoring => {
    const from = catalog.desired().settings.monitoring
    if (merged?.from !== from)
      merged = { from, value: { ...defaultMonitoring, ...options.defaults, ...from, ...overrides } }
    return merged.value
  }
  const { tenant, auth, onElicitation, onSampling, relay = false, onDemand = false } = options
  const host: Host = {
    tenant,
    auth,
    inputs: { onElicitation, onSampling },
    relay,
    onDemand,
    catalog,
    cache: makeToolCache(state, tenant, events.warn),
    state,
    starts: Semaphore.makeUnsafe(CONCURRENT_STARTS),
    signal: makeSignal(),
    monitoring,
    now,
    deadline: yield* makeDeadline(now),
    emit: events.emit,
    warn: events.warn,
  }
  return { host, events }
})

/** A cached list is not enough for a required service: it must really be up. */
const awaitRequired = Effect.fnUntraced(function* (kernel: Kernel) {
  const failed = () => requiredDown(kernel).find(({ health }) => health.state !== "initializing")
  yield* kernel.host.signal.until(() => requiredDown(kernel).length === 0 || failed() !== undefined)
  const down = failed()
  if (down) yield* unavailable(down, down.key)
})

/** Starts a store. Closing the scope stops the watcher, then drains the services, then lets the monitors finish. */
export const boot = Effect.fnUntraced(function* (
  options: BootOptions,
): Effect.fn.Return<Booted, BootError, ConfigSource | StateStore | Registry | Scope.Scope> {
  const { host, events } = yield* makeHost(options)
  const monitors = yield* makeMonitors(host, events)
  const fleet = yield* makeFleet(host)
  const reconciler = yield* makeReconciler(host, fleet, options)
  let { readOnly } = options
  yield* Effect.addFinalizer(() => Effect.sync(() => (readOnly = "The store is closed.")))

  const kernel: Kernel = {
    host,
    fleet,
    reconciler,
    registry: yield* Registry,
    events,
    monitors,
    readOnly: () => readOnly,
  }
  const store = makeStore(kernel, (yield* ConfigSource).name)
  const own = store.forStore()
  monitors.begin({
    status: store.status,
    listAgents: store.listAgents,
    checkService: (name) => toPromise(Effect.asVoid(own.checkServices(name))),
    restartService: (name, agent) => {
      if (agent === undefined) return toPromise(own.restartService(name))
      const instance = fleet.find(name, agent)
      return toPromise(instance?.agent === agent ? restart(instance, name) : Effect.void)
    },
  })
  if (options.wait) yield* Effect.andThen(awaitRequired(kernel), own.ready())
  return { store, kernel }
})
