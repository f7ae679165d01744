import { mkdir, writeFile } from "node:fs/promises"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import * as Schedule from "effect/Schedule"
import type * as Scope from "effect/Scope"
import { codeOf } from "../model/errors.js"

const LOCK_STALE_MS = 10_000
const LOCK_PATIENCE = "60 seconds"

/** Runs a file operation. The failure is the system's own error. */
export const io = <A>(work: () => Promise<A>): Effect.Effect<A, unknown> =>
  Effect.tryPromise({ try: () => work(), catch: (error) => error })

export const isAbsent = (error: unknown): boolean => codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR"

export const orAbsent = <A>(work: () => Promise<A>): Effect.Effect<A | undefined, unknown> =>
  Effect.catchIf(io(work), isAbsent, () => Effect.undefined)

/** Temp file, fsync and rename. An existing file keeps its mode, and a symlink stays one. */
export const writeAtomically = (path: string, text: string, mode?: number): Effect.Effect<void, unknown> =>
  Effect.uninterruptible(
    io(async () => (await import("write-file-atomic")).default(path, text, mode === undefined ? {} : { mode })),
  )

/** Holds `<path>.lock` against other processes until the scope closes. The lock of a dead process expires. */
export const lockFile = (path: string): Effect.Effect<void, unknown, Scope.Scope> =>
  Effect.acquireRelease(
    io(async () => {
      const { default: lockfile } = await import("proper-lockfile")
      return lockfile.lock(path, { realpath: false, stale: LOCK_STALE_MS, onCompromised: () => undefined })
    }),
    (release) => Effect.ignore(io(release)),
  ).pipe(
    Effect.retry({
      while: (error) => codeOf(error) === "ELOCKED",
      schedule: Schedule.max([Schedule.jittered(Schedule.spaced(10)), Schedule.during(LOCK_PATIENCE)]),
    }),
    Effect.asVoid,
  )

/** Makes a folder that git ignores. */
export const makeIgnoredFolder = (folder: string): Effect.Effect<void, unknown> =>
  io(async () => {
    if ((await mkdir(folder, { recursive: true })) !== undefined) await writeFile(join(folder, ".gitignore"), "*\n")
  })
