import { statfs } from "node:fs/promises"
import os from "node:os"
import type { DaemonUsage, HostUsage } from "@mcpstore/schemas"

export const hostUsage = async (folder: string): Promise<HostUsage> => {
  const disk = await statfs(folder).catch(() => undefined)
  return {
    platform: process.platform,
    cpus: os.availableParallelism(),
    loadAverage: os.loadavg(),
    totalMemoryBytes: os.totalmem(),
    freeMemoryBytes: os.freemem(),
    uptimeSeconds: Math.round(os.uptime()),
    ...(disk && { disk: { totalBytes: disk.blocks * disk.bsize, freeBytes: disk.bavail * disk.bsize } }),
  }
}

/** A share of CPU time means little over a shorter span. */
const SHORTEST_SPAN_MS = 1000

let cpu = { at: 0, usedMs: 0, percent: 0 }

/** CPU use is that since the sample before, or since the start. */
export const daemonUsage = (): DaemonUsage => {
  const at = performance.now()
  if (cpu.at === 0 || at - cpu.at >= SHORTEST_SPAN_MS) {
    const { user, system } = process.cpuUsage()
    const usedMs = (user + system) / 1000
    cpu = { at, usedMs, percent: Math.round(((usedMs - cpu.usedMs) / (at - cpu.at)) * 1000) / 10 }
  }
  const { rss, heapUsed } = process.memoryUsage()
  return {
    pid: process.pid,
    node: process.versions.node,
    uptimeSeconds: Math.round(process.uptime()),
    cpuPercent: cpu.percent,
    memoryBytes: rss,
    heapUsedBytes: heapUsed,
  }
}
