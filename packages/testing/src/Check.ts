import { mkdtemp, rm } from "node:fs/promises"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { setTimeout } from "node:timers/promises"

/** One rule of a contract. Hand it to any test runner: `test(check.name, check.run)`. */
export interface Check {
  readonly name: string
  /** Rejects if the plugin breaks the rule. It cleans up after itself. */
  readonly run: () => Promise<void>
}

/** What a check has while it runs. */
export interface Bench {
  /** An empty folder. */
  readonly folder: string
  /** Runs when the check ends, the latest first. */
  readonly defer: (cleanUp: () => unknown) => void
}

/** Long enough for a busy machine. Only a check that fails waits this long. */
const PATIENCE_MS = 20_000

const tooLate = (what: string): Error => new Error(`Waited ${PATIENCE_MS / 1000} s for ${what}.`)

export const within = async <A>(what: string, work: Promise<A>): Promise<A> => {
  const done = new AbortController()
  const late = setTimeout(PATIENCE_MS, undefined, { signal: done.signal }).then(() => Promise.reject(tooLate(what)))
  return Promise.race([work, late]).finally(() => done.abort())
}

export const until = async (what: string, holds: () => boolean): Promise<void> => {
  const deadline = performance.now() + PATIENCE_MS
  while (!holds()) {
    if (performance.now() > deadline) throw tooLate(what)
    await setTimeout(10)
  }
}

export const check = (name: string, body: (bench: Bench) => Promise<void>): Check => ({
  name,
  run: async () => {
    const folder = await mkdtemp(join(tmpdir(), "mcpstore-contract-"))
    const cleanUps: Array<() => unknown> = [() => rm(folder, { recursive: true, force: true, maxRetries: 5 })]
    const failures: Array<unknown> = []
    const fail = (error: unknown): void => void failures.push(error)
    await body({ folder, defer: (cleanUp) => void cleanUps.unshift(cleanUp) }).catch(fail)
    for (const cleanUp of cleanUps) await within("its clean-up", Promise.resolve().then(cleanUp)).catch(fail)
    // A clean-up often fails because the check did, so the first failure is the one to read.
    if (failures.length > 0) throw failures[0]
  },
})
