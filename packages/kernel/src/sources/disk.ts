import { mkdir, rmdir } from "node:fs/promises"
import { join } from "node:path"
import * as Effect from "effect/Effect"
import { codeOf } from "../model/errors.js"
import { replaceFile } from "./replaceFiles.js"

/** Runs a file operation. The failure is the system's own error. */
export const io = <A>(work: () => Promise<A>): Effect.Effect<A, unknown> =>
  Effect.tryPromise({ try: () => work(), catch: (error) => error })

export const isAbsent = (error: unknown): boolean => codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR"

export const orAbsent = <A>(work: () => Promise<A>): Effect.Effect<A | undefined, unknown> =>
  Effect.catchIf(io(work), isAbsent, () => Effect.undefined)

/** The folders that were made, and whose `.gitignore` is still to be written. */
const unmarked = new Set<string>()

/** Makes a folder that git ignores. */
export const makeIgnoredFolder = (folder: string): Effect.Effect<void, unknown> =>
  io(async () => {
    if ((await mkdir(folder, { recursive: true })) !== undefined) unmarked.add(folder)
    if (!unmarked.has(folder)) return
    await replaceFile(join(folder, ".gitignore"), "*\n").catch(async (error: unknown) => {
      // Left there, it would pass for a finished folder in the next run, and git would see what is put in it.
      await rmdir(folder).catch(() => undefined)
      throw error
    })
    unmarked.delete(folder)
  }).pipe(Effect.uninterruptible)
