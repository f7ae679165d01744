import { mkdir } from "node:fs/promises"
import { basename, dirname, join } from "node:path"
import * as Effect from "effect/Effect"
import type { Documents } from "../plugin/ConfigSource.js"
import { io, makeIgnoredFolder, writeAtomically } from "./disk.js"

/** Copies a space's files into a new folder that git ignores, and gives that folder. */
export const backUp = Effect.fnUntraced(function* (documents: Documents): Effect.fn.Return<string, unknown> {
  const root = join(dirname(documents.main.file), ".mcpstore")
  const copy = join(root, basename(documents.main.file), "backups", new Date().toISOString().replaceAll(":", "-"))
  yield* makeIgnoredFolder(root)
  yield* io(() => mkdir(copy, { recursive: true }))
  for (const { file, text } of Object.values(documents)) {
    if (text !== undefined) yield* writeAtomically(join(copy, basename(file)), text, 0o600)
  }
  return copy
})
