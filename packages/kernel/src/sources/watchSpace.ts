import { existsSync, lstatSync, realpathSync } from "node:fs"
import { dirname, join } from "node:path"
import * as Effect from "effect/Effect"
import * as Queue from "effect/Queue"
import type * as Scope from "effect/Scope"
import * as ScopedRef from "effect/ScopedRef"
import { PYTHON_FOLDER } from "../config/dialects/pythonSpace.js"

/** Long enough for the writes of one save to arrive together. */
const SETTLE_MS = 25
/** For file systems that send no events. */
const POLL_MS = 2000

const ancestors = (path: string): Array<string> => (dirname(path) === path ? [] : [path, ...ancestors(dirname(path))])

/** The folders in which a change can alter what `config` reads: its own, its target's, and those that hold a link on the way. */
const foldersFor = (config: string): Array<string> => {
  try {
    const links = ancestors(dirname(config)).filter((path) =>
      lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink(),
    )
    const nearest = ancestors(dirname(config)).find((path) => existsSync(path)) ?? dirname(config)
    const folders = [nearest, join(dirname(config), PYTHON_FOLDER), ...links.map((link) => dirname(link))]
    const target = existsSync(config) ? [dirname(realpathSync(config))] : []
    return [...new Set([...folders.filter((path) => existsSync(path)).map((path) => realpathSync(path)), ...target])]
  } catch {
    return []
  }
}

const watchFolders = (folders: ReadonlyArray<string>, stir: () => void) =>
  Effect.acquireRelease(
    Effect.promise(async () => {
      const { watch } = await import("chokidar")
      const watcher = watch([...folders], { depth: 0, ignoreInitial: true, ignored: (path) => !folders.includes(path) })
      // Raw events are the system's own for the folder, so they include renames over a file and swapped links.
      watcher.on("raw", stir).on("error", () => undefined)
      if (folders.length > 0) await new Promise<void>((resolve) => watcher.once("ready", resolve))
      return watcher
    }),
    (watcher) => Effect.promise(() => watcher.close()),
  )

/** Says "look again" soon after anything happens around the config, and on a slow timer. */
export const watchSpace = Effect.fnUntraced(function* (
  config: string,
  changed: () => void,
): Effect.fn.Return<void, never, Scope.Scope> {
  const stirred = yield* Queue.dropping<void>(1)
  const stir = (): void => void Queue.offerUnsafe(stirred, undefined)
  let folders = foldersFor(config)
  const watcher = yield* ScopedRef.fromAcquire(watchFolders(folders, stir))

  const round = Effect.gen(function* () {
    yield* Effect.timeoutOption(Queue.take(stirred), POLL_MS)
    yield* Effect.sleep(SETTLE_MS)
    yield* Queue.clear(stirred)
    const current = foldersFor(config)
    if (current.join("\0") !== folders.join("\0")) yield* ScopedRef.set(watcher, watchFolders(current, stir))
    folders = current
    changed()
  })
  yield* Effect.forkScoped(Effect.forever(round))
})
