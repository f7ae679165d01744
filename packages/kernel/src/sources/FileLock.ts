import { readdir, rename, rm, stat, utimes } from "node:fs/promises"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import { io } from "./disk.js"
import { evict, isAbandoned, leave, newSeat, noteDraft, sitDown } from "./lockFolder.js"
import { type NewFile, replaceFiles, unlessAbsent } from "./replaceFiles.js"

const STALE_MS = 10_000
const RENEW_MS = 2500
const LOOK_MS = 10
export const LOCK_PATIENCE_MS = 60_000

export class LockBusy extends Error {
  override readonly message = "another process keeps it locked"
}

export class LockLost extends Error {
  override readonly message = "another process took its lock over while this one was held up"
  /** How many files had been replaced by then. */
  readonly replaced: number

  constructor(replaced: number) {
    super()
    this.replaced = replaced
  }
}

/** Changes to files that take effect only while the lock is held. After that they fail with `LockLost`. */
export interface FileLock {
  readonly replace: (files: ReadonlyArray<NewFile>) => Effect.Effect<void, unknown>
  /** The file must be on the same file system as the lock. */
  readonly remove: (path: string) => Effect.Effect<void, unknown>
}

/** Gives a function that clears the lock if its holder has died or has stopped renewing it. */
const staleClearer = (lock: string): (() => Promise<void>) => {
  let seen: { readonly renewedAt: number; readonly since: number } | undefined
  return async () => {
    // The seats come first, so that the time cannot be that of an earlier holder.
    const seats = (await unlessAbsent(readdir(lock)))?.map((name) => join(lock, name))
    const renewedAt = (await unlessAbsent(stat(lock)))?.mtimeMs
    if (seats === undefined || renewedAt === undefined) return
    if (seen?.renewedAt !== renewedAt) seen = { renewedAt, since: performance.now() }
    // If the clock was set back, only our own count shows the lock's age.
    const stale = Math.max(Date.now() - renewedAt, performance.now() - seen.since) > STALE_MS
    const abandoned = seats.length > 0 && (await Promise.all(seats.map(isAbandoned))).every(Boolean)
    if (stale || abandoned) await evict(lock, seats)
  }
}

const changesFrom = (seat: string): FileLock => {
  const isLost = async (): Promise<boolean> => (await unlessAbsent(stat(seat))) === undefined

  const replace = async (files: ReadonlyArray<NewFile>): Promise<void> => {
    let replaced = 0
    try {
      await replaceFiles(files, { drafted: (draft) => noteDraft(seat, draft), replaced: () => replaced++ })
    } catch (error) {
      throw (await isLost()) ? new LockLost(replaced) : error
    }
  }

  const remove = async (path: string): Promise<void> => {
    const bin = join(seat, "removed")
    const moved = await unlessAbsent(rename(path, bin).then(() => true))
    if (moved) await rm(bin, { force: true })
    else if (await isLost()) throw new LockLost(0)
  }

  return {
    replace: (files) => Effect.uninterruptible(io(() => replace(files))),
    remove: (path) => Effect.uninterruptible(io(() => remove(path))),
  }
}

/** Holds `<path>.lock` against other processes until the scope closes, or until this one is held up for too long. */
export const lockFile = Effect.fnUntraced(function* (path: string): Effect.fn.Return<FileLock, unknown, Scope.Scope> {
  const lock = `${path}.lock`
  const deadline = performance.now() + LOCK_PATIENCE_MS
  const clearIfStale = staleClearer(lock)
  const seat = yield* io(() => newSeat(lock))
  let seated = false
  yield* Effect.addFinalizer(() => (seated ? Effect.ignore(io(() => leave(seat))) : Effect.void))
  const tryToSit = io(async () => {
    seated = await sitDown(seat)
    return seated
  })

  while (!(yield* Effect.uninterruptible(tryToSit))) {
    if (performance.now() > deadline) return yield* Effect.fail(new LockBusy())
    yield* io(clearIfStale)
    yield* Effect.sleep(LOOK_MS * (0.5 + Math.random()))
  }

  const renew = io(() => stat(seat).then(() => utimes(lock, new Date(), new Date())))
  yield* Effect.forkScoped(Effect.ignore(renew).pipe(Effect.delay(RENEW_MS), Effect.forever))
  return changesFrom(seat)
})
