import type { Trouble } from "../model/service.js"
import { type Crash, lastGoodOf, type Seen } from "./state.js"

const LOOP_CRASHES = 3
const LOOP_WINDOW_MS = 300_000
const CALM_MS = 60_000

/** The crashes that still count, with a new one. */
export const withCrash = (crashes: ReadonlyArray<Crash>, crash: Crash): ReadonlyArray<Crash> =>
  [...crashes.filter(({ time }) => crash.time - time < LOOP_WINDOW_MS), crash].slice(-LOOP_CRASHES)

/** When a crash loop counts as over: after a minute of calm, or twice the time that its last crashes spanned. */
export const calmAt = ({ crashes }: Seen): number | undefined => {
  const [first, last] = [crashes.at(0), crashes.at(-1)]
  if (!first || !last || crashes.length < LOOP_CRASHES) return undefined
  return last.time + Math.max(CALM_MS, 2 * (last.time - first.time))
}

type Finding = Omit<Trouble, "since">

const rolloutOf = (state: Seen): Finding | undefined => {
  const { service, target, failure, trouble, health } = state
  const lastGood = lastGoodOf(state)
  if (!lastGood || !target || health.lapsed === true) return undefined
  if (service.problem !== undefined) return { reason: "previous-definition", error: service.problem }
  if (lastGood === target) return undefined
  // Another try is no recovery until it has worked.
  if (!failure) return trouble?.reason === "crash-loop" ? undefined : trouble
  const restarted = lastGood.launch.fingerprint === target.launch.fingerprint
  return {
    reason: restarted ? "restart-failed" : "previous-definition",
    error: failure.loginRequired ? `it needs a login: ${failure.error}` : failure.error,
    ...(failure.stderr !== "" && { stderr: failure.stderr }),
  }
}

const crashLoopOf = ({ crashes }: Seen): Finding | undefined => {
  const last = crashes.at(-1)
  if (!last || crashes.length < LOOP_CRASHES) return undefined
  const error = `it keeps crashing: ${last.error}`
  return { reason: "crash-loop", error, ...(last.stderr !== "" && { stderr: last.stderr }) }
}

/** What is wrong with a service that may well answer calls. It keeps its start for as long as its reason holds. */
export const troubleOf = (state: Seen, wallTime: number): Trouble | undefined => {
  if (state.halt || state.service.disabled) return undefined
  const found = rolloutOf(state) ?? crashLoopOf(state)
  return found && { ...found, since: state.trouble?.reason === found.reason ? state.trouble.since : wallTime }
}
