import { type FSWatcher, watch, type WatchEventType } from "node:fs"
import * as Effect from "effect/Effect"
import * as Queue from "effect/Queue"
import type * as Scope from "effect/Scope"
import { type Crossing, crossingsOf } from "./trails.js"

/** Long enough for the writes of one save to arrive together. */
const SETTLE_MS = 25
/** Another file in a watched folder may be a secret that the config names, or a log that never rests. */
const NEIGHBOUR_MS = 1000
/** For file systems that send no events. */
const POLL_MS = 2000

export interface SpaceWatch {
  /** Every absolute path that a read may use, whether or not it exists. */
  readonly files: () => ReadonlyArray<string>
  /** Told at once of each event that concerns one of them. */
  readonly heard: (file: string, change: "written" | "replaced") => void
  readonly changed: () => void
}

/**
 * Says "look again" soon after one of the files, or a link on the way to it, changes, and on a slow timer.
 * It gives a function to call when `files` has changed.
 */
export const watchSpace = Effect.fnUntraced(function* ({
  files,
  heard,
  changed,
}: SpaceWatch): Effect.fn.Return<() => void, never, Scope.Scope> {
  const [stirred, nudged] = [yield* Queue.dropping<void>(1), yield* Queue.dropping<void>(1)]
  const watchers = new Map<string, FSWatcher>()
  let crossings = new Map<string, Crossing>()

  const unwatch = (key: string): void => {
    watchers.get(key)?.close()
    watchers.delete(key)
  }

  const onEvent = (key: string, type: WatchEventType, name: string | null): void => {
    const reached = crossings.get(key)?.names.get(name ?? "")
    for (const file of reached ?? []) heard(file, type === "change" ? "written" : "replaced")
    Queue.offerUnsafe(reached || name === null ? stirred : nudged, undefined)
  }

  const follow = (): void => {
    crossings = crossingsOf(files())
    for (const key of watchers.keys()) if (!crossings.has(key)) unwatch(key)
    for (const [key, { folder }] of crossings) {
      if (watchers.has(key)) continue
      try {
        const watcher = watch(folder, (type, name) => onEvent(key, type, name))
        watchers.set(key, watcher)
        watcher.on("error", () => unwatch(key))
      } catch {
        // The timer stands in until a later round can watch the folder.
      }
    }
  }

  yield* Effect.acquireRelease(Effect.sync(follow), () => Effect.sync(() => [...watchers.keys()].forEach(unwatch)))

  const round = Effect.gen(function* () {
    yield* Effect.timeoutOption(Queue.take(stirred), POLL_MS)
    yield* Effect.sleep(SETTLE_MS)
    yield* Queue.clear(stirred)
    follow()
    changed()
  })
  const passOnNudge = Effect.gen(function* () {
    yield* Queue.take(nudged)
    yield* Queue.offer(stirred, undefined)
    yield* Effect.sleep(NEIGHBOUR_MS)
  })
  yield* Effect.forkScoped(Effect.forever(round))
  yield* Effect.forkScoped(Effect.forever(passOnNudge))
  return follow
})
