// A process that is killed records no end, and its servers must not seem to have run on without it.
import { readdir, rm, stat, writeFile } from "node:fs/promises"
import { join } from "node:path"
import { orAbsent } from "./files.js"
import { KEPT_MS, SECOND } from "./limits.js"
import type { StateLine } from "./lines.js"
import { keyOf } from "./Series.js"

const BEAT_MS = 5 * SECOND
const PREFIX = "alive-v1-"
const KILLED = "the process was killed, or its machine went down"

/** Keeps the time of an empty file current until the result is called, which removes the file. */
export const keepAlive = (folder: () => Promise<string | undefined>, run: string): (() => Promise<void>) => {
  let turn = Promise.resolve()
  // The history itself warns of a folder that cannot be written.
  const withFile = (act: (path: string) => Promise<void>): Promise<void> => {
    turn = turn
      .then(folder)
      .then((found) => (found === undefined ? undefined : act(join(found, PREFIX + run))))
      .catch(() => undefined)
    return turn
  }
  const timer = setInterval(() => void withFile((path) => writeFile(path, "", { mode: 0o600 })), BEAT_MS).unref()
  return () => {
    clearInterval(timer)
    return withFile((path) => rm(path, { force: true }))
  }
}

/** When each run that left its file behind was last alive. Files that have outlived their records are removed. */
export const lastBeats = async (folder: string): Promise<Map<string, number>> => {
  const beats = new Map<string, number>()
  for (const name of ((await orAbsent(readdir(folder))) ?? []).filter((each) => each.startsWith(PREFIX))) {
    const time = (await orAbsent(stat(join(folder, name))))?.mtimeMs ?? 0
    if (time < Date.now() - KEPT_MS) await rm(join(folder, name), { force: true })
    else beats.set(name.slice(PREFIX.length), Math.round(time))
  }
  return beats
}

/** The records, oldest first, with an end for each server of an earlier run that has none. */
export const withEnds = (
  records: ReadonlyArray<StateLine>,
  beats: ReadonlyMap<string, number>,
  current: string,
): Array<StateLine> => {
  const lastRecorded = new Map(records.map(({ run, time }) => [run, time]))
  const latest = new Map<string, StateLine>()
  const ends: Array<StateLine> = []
  const end = (last: StateLine | undefined, next: number): void => {
    if (!last || last.run === current || last.reason === "closed" || last.reason === "removed") return
    const { service, agent, run } = last
    const time = Math.max(lastRecorded.get(run) ?? 0, beats.get(run) ?? 0)
    const error = beats.has(run) ? KILLED : undefined
    if (time < next)
      ends.push({ time, service, agent, from: last.to, to: "disconnected", reason: "closed", error, run })
  }
  for (const record of records) {
    const key = keyOf({ ...record, tool: "" })
    if (latest.get(key)?.run !== record.run) end(latest.get(key), record.time)
    latest.set(key, record)
  }
  for (const last of latest.values()) end(last, Infinity)
  return [...records, ...ends].toSorted((a, b) => a.time - b.time)
}
