import type { ServerUsage } from "../model/monitoring.js"
import type { ServiceInfo } from "../model/service.js"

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
    const pids = new Set([root.pid])
    for (const pid of pids) for (const child of children.get(pid) ?? []) pids.add(child)
    return { root, pids: [...pids] }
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
