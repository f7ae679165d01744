import { mkdir, readFile, rm } from "node:fs/promises"
import { homedir } from "node:os"
import { basename, dirname, join, resolve } from "node:path"
import * as Effect from "effect/Effect"
import * as Semaphore from "effect/Semaphore"
import { messageOf } from "../model/errors.js"
import { shortHash } from "../model/naming.js"
import { type StateArea, StateError, type StateStoreService } from "../plugin/StateStore.js"
import { io, lockFile, makeIgnoredFolder, orAbsent, writeAtomically } from "./disk.js"

export interface StateFolders {
  /** Made to ignore itself for git. */
  readonly root: string
  /** The tool cache and monitors' files. */
  readonly data: string
  readonly credentials: string
}

const userStateFolder = (): string => {
  if (process.env.XDG_STATE_HOME) return process.env.XDG_STATE_HOME
  if (process.platform === "win32") return process.env.LOCALAPPDATA ?? join(homedir(), "AppData", "Local")
  return process.platform === "darwin"
    ? join(homedir(), "Library", "Application Support")
    : join(homedir(), ".local", "state")
}

/** Where the state of the config at the absolute path `config` lives. `stateDir` moves all of it. */
export const stateFolders = (config: string, stateDir: string | undefined): StateFolders => {
  const own = `${basename(config).replace(/[^\w.-]/g, "_")}-${shortHash(config, 16)}`
  if (stateDir !== undefined) {
    const root = resolve(stateDir, own)
    return { root, data: root, credentials: join(root, "credentials") }
  }
  const root = join(dirname(config), ".mcpstore")
  return { root, data: join(root, basename(config)), credentials: join(userStateFolder(), "mcpstore", own) }
}

const stateError = (error: unknown): StateError => new StateError({ message: messageOf(error) })

export const makeFileState = ({ root, data, credentials }: StateFolders): StateStoreService => {
  const folders: Record<StateArea, string> = { cache: join(data, "cache"), credentials }
  const pathOf = (area: StateArea, key: string): string => join(folders[area], `${key}.json`)
  const make = (folder: string): Effect.Effect<unknown, unknown> =>
    Effect.andThen(
      folder.startsWith(root) ? makeIgnoredFolder(root) : Effect.void,
      io(() => mkdir(folder, { recursive: true, mode: folder === credentials ? 0o700 : 0o777 })),
    )

  return {
    read: (area, key) =>
      Effect.mapError(
        orAbsent(() => readFile(pathOf(area, key), "utf8")),
        stateError,
      ),
    write: (area, key, text) =>
      Effect.mapError(
        text === undefined
          ? io(() => rm(pathOf(area, key), { force: true }))
          : Effect.andThen(make(folders[area]), writeAtomically(pathOf(area, key), text, 0o600)),
        stateError,
      ),
    lock: (key) => Effect.mapError(Effect.andThen(make(credentials), lockFile(join(credentials, key))), stateError),
    directory: Effect.mapError(Effect.as(make(data), data), stateError),
  }
}

/** State that lasts as long as the process. */
export const makeMemoryState = (): StateStoreService => {
  const texts = new Map<string, string>()
  const locks = new Map<string, Semaphore.Semaphore>()
  return {
    read: (area, key) => Effect.sync(() => texts.get(`${area}/${key}`)),
    write: (area, key, text) =>
      Effect.sync(() => {
        if (text === undefined) texts.delete(`${area}/${key}`)
        else texts.set(`${area}/${key}`, text)
      }),
    lock: (key) =>
      Effect.suspend(() => {
        const turn = locks.get(key) ?? Semaphore.makeUnsafe(1)
        locks.set(key, turn)
        return Effect.asVoid(Effect.acquireRelease(turn.take(1), () => turn.release(1), { interruptible: true }))
      }),
    directory: Effect.undefined,
  }
}
