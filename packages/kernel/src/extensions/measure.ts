import * as Effect from "effect/Effect"
import type { ServerUsage } from "../model/monitoring.js"
import type { ServiceInfo } from "../model/service.js"
import { connect } from "../protocol/Connection.js"
import { surroundingsOf } from "../service/connectContext.js"
import type { Kernel } from "../store/Kernel.js"

const childrenByParent = async (): Promise<ReadonlyMap<number, ReadonlyArray<number>>> => {
  const { default: pidtree } = await import("pidtree")
  const children = new Map<number, Array<number>>()
  // Slim container images have no `ps`, and there each server counts without its descendants.
  for (const { pid, ppid } of await pidtree(-1, { advanced: true }).catch(() => [])) {
    if (!children.get(ppid)?.push(pid)) children.set(ppid, [pid])
  }
  return children
}

/** What each local server uses, together with the processes that it started. */
export const measureServers = async (services: ReadonlyArray<ServiceInfo>): Promise<Array<ServerUsage>> => {
  const roots = services.flatMap(({ key: service, pid, instances = [] }) => [
    ...(pid === undefined ? [] : [{ service, pid }]),
    ...instances.flatMap(({ agent, pid: own }) => (own === undefined ? [] : [{ service, agent, pid: own }])),
  ])
  if (roots.length === 0) return []
  const [children, { default: pidusage }] = await Promise.all([childrenByParent(), import("pidusage")])
  const trees = roots.map((root) => {
    const members = new Set([root.pid])
    for (const pid of members) for (const child of children.get(pid) ?? []) members.add(child)
    return { root, pids: [...members] }
  })
  // It fails only when every process has ended since it was listed.
  const samples = await pidusage(trees.flatMap(({ pids }) => pids)).catch(() => undefined)
  return trees.flatMap(({ root, pids }) => {
    const living = pids.flatMap((pid) => samples?.[pid] ?? [])
    const cpuPercent = Math.round(living.reduce((sum, { cpu }) => sum + cpu, 0) * 10) / 10
    const memoryBytes = living.reduce((sum, { memory }) => sum + memory, 0)
    return living.length === 0 ? [] : [{ ...root, processes: living.length, cpuPercent, memoryBytes }]
  })
}

/** Opens a connection of its own to a service and closes it again. It gives the protocol version, or fails with why. */
export const trialHandshake = ({ fleet }: Kernel, key: string): Effect.Effect<string, string> =>
  Effect.suspend(() => {
    const instance = fleet.find(key, undefined)
    const launch = instance?.service.launch
    const [route] = launch?.routes ?? []
    if (!instance || !launch || !route) return Effect.fail("the service has no valid definition")
    const around = surroundingsOf(instance, launch, route)
    return connect(route, around).pipe(
      Effect.mapBoth({
        onFailure: ({ message }) => around.output.redact(message),
        onSuccess: ({ session }) => session.protocolVersion ?? "",
      }),
      Effect.scoped,
    )
  })
