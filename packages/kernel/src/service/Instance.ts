import type { DesiredService, Launch } from "../config/Desired.js"
import { sameValue } from "../model/json.js"
import { type Listing, listKinds } from "../model/mcp.js"
import type { StopReason } from "../model/service.js"
import type { Connection } from "../protocol/Connection.js"
import { type Health, isConnecting, isUp, type Observation, transition } from "./health.js"
import type { Host } from "../runtime/Host.js"
import { makeSignal, type Signal } from "../model/Signal.js"

/** A definition to run. A restart makes a new one from the same launch, so it goes the way of an edit. */
export interface Target {
  readonly launch: Launch
  /** Its attempts that failed in a row, and the last one's error. */
  failures: number
  error: string | undefined
  /** Who was logged in when it was last looked at. */
  login: string | undefined
  cacheRead: boolean
}

export interface Serving {
  readonly target: Target
  readonly connection: Connection
  readonly since: number
}

/** When the next attempt is due: after the back-off for `failures`, counted from `from`. */
export interface Retry {
  readonly failures: number
  readonly from: number
  readonly jitter: number
  /** A call wants the service, which brings the attempt forward. */
  readonly urged?: boolean
}

/** One service, or one agent's instance of an isolated one. Its supervisor works from this state alone. */
export interface Instance {
  readonly host: Host
  readonly key: string
  readonly agent: string | undefined
  readonly signal: Signal
  /** Listeners for changes to resources, by URI. */
  readonly watchers: Map<string, Set<() => void>>
  service: DesiredService
  target: Target | undefined
  /** The last target that worked, to fall back on. */
  lastGood: Target | undefined
  serving: Serving | undefined
  /** How many connections that do not serve are still draining or closing. */
  retiring: number
  /** Requests in flight, on draining connections too. */
  activeCalls: number
  ending: "removed" | "closed" | undefined
  hold: "stopped" | "needs-login" | "gave-up" | undefined
  /** Set until something needs it. */
  dormant: "lazy" | "idle" | undefined
  health: Health
  since: number
  downSince: number | undefined
  lastUsed: number
  retry: Retry
  /** Connections in a row that died young. */
  flaps: number
  listing: Listing | undefined
  listed: boolean
  /** The listing came from the server in this run, and not from the cache. */
  confirmed: boolean
  /** The end of the stderr of the last connection or attempt that is over. */
  lastStderr: string
}

export const noRetry: Retry = { failures: 0, from: 0, jitter: 0 }

const targetOf = (launch: Launch): Target => ({
  launch,
  failures: 0,
  error: undefined,
  login: undefined,
  cacheRead: false,
})

/** What the supervisor should be working toward: a running target, or rest for a reason. */
export const goalOf = (instance: Instance): Target | StopReason => {
  const { service, target, dormant, host } = instance
  const stopped = instance.ending ?? (service.disabled ? "disabled" : instance.hold)
  if (stopped !== undefined || target === undefined) return stopped ?? "misconfigured"
  if (dormant === undefined || host.onDemand) return dormant ?? target
  if (service.policy.required && instance.agent === undefined) return target
  // A lazy service starts once to fill an empty cache.
  return target.cacheRead && instance.listing === undefined ? target : dormant
}

export const changed = (instance: Instance): void => {
  instance.signal.notify()
  instance.host.signal.notify()
}

export const aboutOf = ({ key, agent }: Instance): { readonly service: string; readonly agent?: string } =>
  agent === undefined ? { service: key } : { service: key, agent }

/** Publishes a listing, and whether its tools are in the views. */
export const offer = (instance: Instance, listing: Listing | undefined, listed: boolean = instance.listed): void => {
  if (listing === instance.listing && listed === instance.listed) return
  const [before, after] = [instance.listed ? instance.listing : undefined, listed ? listing : undefined]
  Object.assign(instance, { listing, listed })
  instance.host.catalog.setOffer(instance.key, instance.agent, { listing, listed })
  const lists = listKinds.filter(
    (kind) => before?.[kind] !== after?.[kind] && (before?.[kind].length || after?.[kind].length),
  )
  if (lists.length > 0)
    instance.host.emit({ type: "toolsChanged", ...aboutOf(instance), toolCount: after?.tools.length ?? 0, lists })
  changed(instance)
}

/** The lists were another definition's, or another login's. */
export const forgetListing = (instance: Instance): void => {
  instance.confirmed = false
  offer(instance, undefined)
}

const listedIn = ({ state, reason }: Health, before: boolean): boolean => {
  if (isUp(state) || reason === "lazy" || reason === "idle" || state === "initializing") return true
  return state === "reconnecting" && before
}

/** Feeds the state machine, and announces what it changed. */
export const observe = (instance: Instance, seen: Observation): void => {
  const { host, health: before } = instance
  const health = transition(before, seen, host.monitoring())
  instance.health = health
  if (health.state !== before.state || health.reason !== before.reason) {
    const { state: to, reason, error } = health
    instance.since = host.now()
    instance.downSince = isConnecting(to) || to === "unreachable" ? (instance.downSince ?? instance.since) : undefined
    host.emit({
      type: "stateChanged",
      ...aboutOf(instance),
      from: before.state,
      to,
      ...(reason && { reason }),
      ...(error && { error }),
    })
  }
  offer(instance, instance.listing, listedIn(health, instance.listed))
  changed(instance)
}

/** Brings the state in line with the goal at once, so that whoever looks next need not wait for the supervisor. */
export const react = (instance: Instance): void => {
  const goal = goalOf(instance)
  const { state, reason, error } = instance.health
  if (typeof goal !== "string") {
    if (state === "disconnected") observe(instance, { type: "attempting" })
  } else {
    const kept = goal === "needs-login" || goal === "gave-up" ? error : undefined
    const why = goal === "misconfigured" ? instance.service.problem : kept
    if (reason !== goal || error !== why) observe(instance, { type: "stopping", reason: goal, error: why })
    if (instance.serving) instance.retiring++
    instance.serving = undefined
  }
  changed(instance)
}

const startsDormant = ({ host, service }: Pick<Instance, "host" | "service">): boolean =>
  host.onDemand || service.policy.lazy || service.policy.isolated

/** Something needs the service: wakes it if it is dormant, and brings a retry forward. */
export const demand = (instance: Instance): void => {
  instance.lastUsed = instance.host.now()
  instance.dormant = undefined
  if (!instance.serving) instance.retry = { ...instance.retry, urged: true }
  react(instance)
}

/** Has the instance connect afresh with `launch`. Whatever serves goes on serving until that works. */
export const retarget = (instance: Instance, launch: Launch): Target => {
  const edited = launch.fingerprint !== instance.target?.launch.fingerprint
  const target = targetOf(launch)
  Object.assign(instance, { target, hold: undefined, retry: noRetry, flaps: 0 })
  if (!instance.serving && instance.health.state !== "reconnecting") {
    instance.lastGood = undefined
    if (edited) forgetListing(instance)
  }
  return target
}

/** A new owner must not reach a server that runs on the last one's credentials, so there is none to fall back on. */
const handOver = (instance: Instance, launch: Launch): void => {
  if (instance.serving) instance.retiring++
  Object.assign(instance, { serving: undefined, lastGood: undefined })
  forgetListing(instance)
  retarget(instance, launch)
  observe(instance, { type: "lost" })
}

/** Takes a new definition. Only a change to its connection replaces what runs. */
export const redefine = (instance: Instance, service: DesiredService): void => {
  const before = instance.service
  const revived = instance.ending !== undefined
  Object.assign(instance, { service, ending: undefined })
  if (revived || !sameValue(before.definition, service.definition)) instance.hold = undefined
  if (!startsDormant(instance) && service.policy.idleMs === undefined) instance.dormant = undefined

  const ran = instance.lastGood?.launch.fingerprint
  if (!service.launch) Object.assign(instance, { target: undefined, lastGood: undefined })
  else if (before.owner !== service.owner && ran !== undefined && ran !== service.launch.fingerprint)
    handOver(instance, service.launch)
  else if (
    service.launch.fingerprint === instance.serving?.target.launch.fingerprint &&
    instance.target?.launch.fingerprint !== service.launch.fingerprint
  ) {
    // An edit was undone before it took effect, so what serves is right again.
    Object.assign(instance, { target: instance.serving.target, retry: noRetry })
  } else if (service.launch.fingerprint !== instance.target?.launch.fingerprint) retarget(instance, service.launch)
  react(instance)
}

/** `listing` is what an agent's instance shows until its own server has answered. */
export const makeInstance = (host: Host, service: DesiredService, agent?: string, listing?: Listing): Instance => {
  const instance: Instance = {
    host,
    key: service.name,
    agent,
    signal: makeSignal(),
    watchers: new Map(),
    service,
    target: service.launch && targetOf(service.launch),
    lastGood: undefined,
    serving: undefined,
    retiring: 0,
    activeCalls: 0,
    ending: undefined,
    hold: undefined,
    dormant: startsDormant({ host, service }) ? "lazy" : undefined,
    health: { state: "disconnected", failures: 0 },
    since: host.now(),
    downSince: undefined,
    lastUsed: host.now(),
    retry: noRetry,
    flaps: 0,
    listing,
    listed: false,
    confirmed: false,
    lastStderr: "",
  }
  react(instance)
  return instance
}
