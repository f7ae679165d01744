import { allowsName, allowsPrompt } from "../catalog/names.js"
import { toolsOf } from "../catalog/stages.js"
import type { VisibleService } from "../catalog/VisibleService.js"
import type { Drift, DriftLists } from "../model/lock.js"
import { isFailing, type ServiceInfo, type Trouble } from "../model/service.js"
import { seenWith, type Sight } from "../model/sight.js"
import { quote } from "../model/suggest.js"
import type { Time } from "../model/Time.js"
import type { FleetService } from "../service/Fleet.js"
import type { Instance } from "../service/Instance.js"
import { driftOf } from "../service/state.js"

type Activity = Omit<NonNullable<ServiceInfo["instances"]>[number], "agent">

const defined = <A extends object>(fields: A): Partial<A> => {
  const kept: Partial<A> = {}
  for (const key in fields) if (fields[key] !== undefined) kept[key] = fields[key]
  return kept
}

const troubleSeen = (sight: Sight, trouble: Trouble): Trouble =>
  sight === "all" ? trouble : { reason: trouble.reason, since: trouble.since, error: seenWith(sight, trouble.error) }

/** The part of a service's status that each agent's instance shows too. */
const activityOf = ({ state, serving, activeCalls }: Instance, sight: Sight): Activity => {
  const { health, since, trouble } = state
  const { pid, session } = serving?.connection ?? {}
  const told = serving && trouble ? trouble : health
  return {
    state: health.state,
    since,
    activeCalls,
    ...defined({
      reason: told.reason,
      error: told.error && seenWith(sight, told.error),
      trouble: trouble && troubleSeen(sight, trouble),
      pid,
      protocolVersion: session?.protocolVersion,
    }),
  }
}

/** An agent learns only of the names that its filters would give it. */
const driftSeen = (visible: VisibleService, drift: Drift): Drift => {
  const only = ({ added, changed, removed }: DriftLists, allows: typeof allowsName): DriftLists => {
    const seen = (names: ReadonlyArray<string>): Array<string> => names.filter((name) => allows(visible, name))
    return { added: seen(added), changed: seen(changed), removed: seen(removed) }
  }
  return { ...drift, ...only(drift, allowsName), ...(drift.prompts && { prompts: only(drift.prompts, allowsPrompt) }) }
}

const infoOf = (instance: Instance, visible: VisibleService, sight: Sight, time: Time): ServiceInfo => {
  const { service, health, trouble, retry, lastStderr, held, outage } = instance.state
  const { session, output } = instance.serving?.connection ?? {}
  const retrying = (health.state === "unreachable" || health.state === "reconnecting") && retry.failures > 0
  // After a failed rollout, what the old server prints says nothing of the cause.
  const stderr = trouble && output ? trouble.stderr : (output?.tail() ?? lastStderr)
  const instructions = visible.withheld ? undefined : held ? held.instructions : session?.instructions
  return {
    name: visible.name,
    key: visible.key,
    ...activityOf(instance, sight),
    transport: service.transport,
    toolCount: visible.listed ? toolsOf(visible).size : 0,
    required: service.policy.required,
    ...defined({
      downSince: isFailing(health) ? outage?.since : undefined,
      description: service.description,
      owner: service.owner,
      nextAttemptAt: retrying ? Math.round((instance.nextAttempt ?? 0) - time.now() + time.wall()) : undefined,
      server: session?.server && { name: session.server.name, version: session.server.version },
      instructions: instructions && (output?.redact(instructions) ?? instructions),
      stderr: (sight === "all" && stderr) || undefined,
    }),
  }
}

/** An agent's instance that is down or in trouble is the whole service's trouble. */
const troubleAmong = (instances: ReadonlyArray<Instance>): Trouble | undefined => {
  for (const { agent = "", state } of instances) {
    const { health, outage, since, trouble, lastStderr } = state
    const whose = `the instance of agent ${quote(agent)}`
    if (isFailing(health) && health.error !== undefined) {
      const error = `${whose} is down: ${health.error}`
      return {
        reason: "instance-down",
        since: outage?.since ?? since,
        error,
        ...(lastStderr && { stderr: lastStderr }),
      }
    }
    if (trouble) return { ...trouble, error: `${whose}: ${trouble.error}` }
  }
  return undefined
}

export const serviceInfo = (
  { fleet, time, tenant }: { readonly fleet: FleetService; readonly time: Time; readonly tenant: string | undefined },
  agent: string | undefined,
  visible: VisibleService,
): ServiceInfo | undefined => {
  const instance = fleet.find(visible.key, agent)
  if (!instance) return undefined
  const sight = instance.sightOf(agent)
  const info = infoOf(instance, visible, sight, time)
  if (fleet.borrows(visible.key))
    return { ...info, activeCalls: instance.serving?.connection.notes.callers.countOf(tenant) ?? 0 }
  const own = driftOf(instance.state)
  if (agent !== undefined) return own ? { ...info, drift: driftSeen(visible, own) } : info

  const others = fleet.all(visible.key).filter((each) => each.agent !== undefined)
  const instances = others.map((each) => ({ agent: each.agent ?? "", ...activityOf(each, sight) }))
  const theirs = info.trouble || isFailing(info) ? undefined : troubleAmong(others)
  const trouble = theirs && troubleSeen(sight, theirs)
  const drift = own ?? others.map(({ state }) => driftOf(state)).find(Boolean)
  return {
    ...info,
    ...(drift && { drift }),
    activeCalls: instances.reduce((sum, each) => sum + each.activeCalls, info.activeCalls),
    ...(trouble && defined({ trouble, reason: trouble.reason, error: trouble.error, stderr: trouble.stderr })),
    ...(instance.state.service.policy.isolated && { instances }),
  }
}
