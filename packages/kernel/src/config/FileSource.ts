import { mkdir } from "node:fs/promises"
import { basename, dirname, join, resolve } from "node:path"
import * as Effect from "effect/Effect"
import { codeOf, type ConfigError, Conflict, fileError, messageOf, ReadOnly } from "../model/errors.js"
import { type ConfigSourceService, type Documents, roles } from "../plugin/ConfigSource.js"
import { io, lockFile, makeIgnoredFolder, writeAtomically } from "./disk.js"
import { sameDocuments } from "./parse.js"
import { readSpace } from "./readSpace.js"
import { watchSpace } from "./watchSpace.js"

const MAX_REREADS = 20
const MAX_COMMIT_TRIES = 5
/** Git and some editors delete a file and then write it anew. */
const VANISH_GRACE_MS = 300

const READ_ONLY_CODES: ReadonlySet<unknown> = new Set(["EROFS", "EACCES", "EPERM"])

const vanished = (before: Documents | undefined, now: Documents): boolean =>
  roles.some((role) => before?.[role].text !== undefined && now[role].text === undefined)

/** The config file at `path`, and the mapping files beside it. */
export const makeFileSource = (path: string): ConfigSourceService => {
  const config = resolve(path)
  const folder = dirname(config)
  let last: Documents | undefined

  // Git and editors take no lock, so only two equal looks in a row are believed.
  const read = Effect.fnUntraced(function* (extensions: ReadonlyArray<string>) {
    let seen = yield* readSpace(config, extensions)
    if (last && sameDocuments(last, seen)) return last
    for (let look = 0; look < MAX_REREADS; look++) {
      if (vanished(last, seen)) yield* Effect.sleep(VANISH_GRACE_MS)
      const again = yield* readSpace(config, extensions)
      if (sameDocuments(seen, again)) break
      seen = again
    }
    return (last = seen)
  })

  const writeFailure = (error: unknown): ConfigError | ReadOnly | Conflict => {
    if (codeOf(error) === "ELOCKED")
      return new Conflict({ message: `Another process keeps ${config} locked. Try again.` })
    const message = `It cannot be written: ${messageOf(error)}`
    return READ_ONLY_CODES.has(codeOf(error))
      ? new ReadOnly({ message: `${config}: ${message}` })
      : fileError(config, message)
  }

  const backUp = Effect.fnUntraced(function* (documents: Documents) {
    const stamp = new Date().toISOString().replaceAll(":", "-")
    const copy = join(folder, ".mcpstore", basename(config), "backups", stamp)
    yield* makeIgnoredFolder(join(folder, ".mcpstore"))
    yield* io(() => mkdir(copy, { recursive: true }))
    for (const { file, text } of Object.values(documents)) {
      if (text !== undefined) yield* writeAtomically(join(copy, basename(file)), text, 0o600)
    }
  })

  const commit: ConfigSourceService["commit"] = Effect.fnUntraced(function* (extensions, change) {
    // Two configs in one folder share the mapping files, so the lock is the folder's.
    const locking = Effect.andThen(
      io(() => mkdir(folder, { recursive: true })),
      lockFile(join(folder, ".mcpstore-write")),
    )
    yield* Effect.mapError(locking, writeFailure)
    for (let tries = 0; tries < MAX_COMMIT_TRIES; tries++) {
      const current = yield* read(extensions)
      const { steps, backup = false } = yield* change(current)
      if (steps.length === 0) return
      if (!sameDocuments(current, yield* readSpace(config, extensions))) continue
      const writes = steps.map(({ role, text }) => writeAtomically(current[role].file, text))
      const all = Effect.all(backup ? [backUp(current), ...writes] : writes, { discard: true })
      return yield* Effect.uninterruptible(Effect.mapError(all, writeFailure))
    }
    return yield* new Conflict({ message: `${config} keeps changing, so it was not written. Try again.` })
  }, Effect.scoped)

  return { name: config, baseDir: folder, read, watch: (changed) => watchSpace(config, changed), commit }
}
