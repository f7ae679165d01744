// What the lock means for one instance's state.
import { lockedListing, portableFor } from "../catalog/lock/entries.js"
import { type Held, hold } from "../catalog/lock/hold.js"
import type { DesiredService } from "../config/Desired.js"
import { admits } from "../model/filter.js"
import { sameValue } from "../model/json.js"
import type { Listing } from "../model/mcp.js"
import { quote } from "../model/suggest.js"
import type { RunSettings } from "./RunSettings.js"
import { lastGoodOf, type Seen, servingOf, type Started, type StartFailure, type Target } from "./state.js"

/** The files of one commit arrive one by one. So a server may be behind a new lock for this long without an alarm... */
const QUIET_MS = 2000
/** ...and keeps the tools that the lock before approved for this long, or for as long as its replacement is wanted. */
const GRACE_MS = 10_000

/** The lists that a locked service shows before its server has answered. */
export const standInFor = ({ lock }: DesiredService, { relay, inputs }: RunSettings["Service"]): Listing | undefined =>
  lock && lockedListing(lock.entry, relay || (inputs.onElicitation !== undefined && inputs.onSampling !== undefined))

const isBeingReplaced = (state: Seen): boolean => servingOf(state)?.target !== state.target

/** The next time after `now` at which the lock before counts for less. */
export const graceEndsAt = ({ formerLock }: Seen, now: number): number =>
  [QUIET_MS, GRACE_MS].map((ms) => (formerLock?.since ?? Infinity) + ms).find((time) => time > now) ?? Infinity

/** Makes the function that holds an instance's lists against its lock. It gives the same answer for the same state. */
export const makeHolder = (): ((state: Seen, now: number) => Held | undefined) => {
  let last: { readonly basis: ReadonlyArray<unknown>; readonly held: Held } | undefined
  return (state, now) => {
    const { service, listing, instructions, formerLock } = state
    const { lock } = service
    if (!lock || !listing) return undefined
    const age = isBeingReplaced(state) ? 0 : now - (formerLock?.since ?? -Infinity)
    const [former, quiet] = [age < GRACE_MS ? formerLock?.entry : undefined, age < QUIET_MS]
    const launch = (lastGoodOf(state) ?? state.target)?.launch
    const basis = [listing, instructions, lock.entry, lock.mode, former, former && quiet, launch?.fingerprint]
    if (last?.basis.every((part, index) => part === basis[index])) return last.held

    const [live, portable] = [{ listing, instructions }, portableFor(launch)]
    const held = hold(live, lock, portable, former)
    const drift = former && quiet && held.drift ? hold(live, { ...lock, entry: former }, portable).drift : held.drift
    // An equal list stays the same object, so that no client is told of a change.
    const kept =
      sameValue(held.listing, last?.held.listing) && sameValue([...held.unlocked], [...(last?.held.unlocked ?? [])])
    last = {
      basis,
      held: { ...held, drift, ...(kept && last && { listing: last.held.listing, unlocked: last.held.unlocked }) },
    }
    return last.held
  }
}

/** Why a server that has started must not replace the one before it: it would cost a locked tool that is being served. */
export const refusalByLock = (
  state: Seen,
  target: Target,
  { listing, connection, login }: Started,
): StartFailure | undefined => {
  const { lock, filter } = state.service
  const lastGood = lastGoodOf(state)
  // With nothing serving, the definition before is worth one try. After that, a part of the tools is better than none.
  const canGoBack =
    servingOf(state) !== undefined || (!state.failure && lastGood?.launch.fingerprint !== target.launch.fingerprint)
  if (!lock || !lastGood || lastGood === target || !canGoBack) return undefined

  const offered = { listing, instructions: connection.session.instructions ?? "" }
  const next = hold(offered, lock, portableFor(target.launch))
  const [kept, locked] = [next.listing.tools, [...lock.entry.tools, ...(lock.entry.interactive?.tools ?? [])]].map(
    (tools) => new Set(tools.map(({ name }) => name)),
  )
  const served = (state.held?.listing.tools ?? []).map(({ name }) => name).filter(admits(filter))
  const lost = served.filter((name) => locked?.has(name) && !kept?.has(name))
  if (lost.length === 0) return undefined
  const names = lost.slice(0, 10).map(quote).join(", ") + (lost.length > 10 ? ` and ${lost.length - 10} more` : "")
  const error = `it lacks or has changed the locked ${names}. Review that with \`mcpstore lock\``
  return { error, stderr: "", loginRequired: false, login, timedOut: false, drift: next.drift, offered }
}
