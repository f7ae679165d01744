import { readdir, readFile, realpath, stat } from "node:fs/promises"
import { basename, dirname, extname, join } from "node:path"
import * as Effect from "effect/Effect"
import { PYTHON_FOLDER } from "../config/dialects/pythonSpace.js"
import { type ConfigError, fileError, messageOf } from "../model/errors.js"
import { limits } from "../model/limits.js"
import type { Document, Documents } from "../plugin/ConfigSource.js"
import { orAbsent } from "./disk.js"
import { tooLarge } from "../config/parse.js"

export const mappingStems = { clients: "client_services", agents: "agent_clients" } as const

const unreadable = (file: string) => (error: unknown) => fileError(file, `It cannot be read: ${messageOf(error)}`)

const readDocument = Effect.fnUntraced(function* (file: string, path: string): Effect.fn.Return<Document, ConfigError> {
  const stats = yield* Effect.mapError(
    orAbsent(() => stat(path)),
    unreadable(file),
  )
  if (stats && !stats.isFile()) return yield* fileError(file, "It is not a regular file. Name the config file itself.")
  if (stats && stats.size > limits.configBytes) return yield* tooLarge(file)
  const bytes = yield* Effect.mapError(
    orAbsent(() => readFile(path)),
    unreadable(file),
  )
  const text = yield* Effect.try({
    try: () => bytes && new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes),
    catch: () => fileError(file, "The file is not UTF-8 text. Save it as UTF-8."),
  })
  return { file, text }
})

/** One look at the three files. A symlinked folder is resolved once, so that all three come from one target. */
export const readSpace = Effect.fnUntraced(function* (
  config: string,
  extensions: ReadonlyArray<string>,
): Effect.fn.Return<Documents, ConfigError> {
  const folder = dirname(config)
  const look = <A>(work: () => Promise<A>) => Effect.mapError(orAbsent(work), unreadable(config))
  const real = (yield* look(() => realpath(folder))) ?? folder
  const beside = (yield* look(() => readdir(real))) ?? []
  const nested = beside.includes(PYTHON_FOLDER) ? yield* look(() => readdir(join(real, PYTHON_FOLDER))) : undefined

  const mapping = (stem: string): Effect.Effect<Document, ConfigError> => {
    const spellings = extensions.map((extension) => stem + extension)
    const here = spellings.filter((name) => beside.includes(name))
    const python = spellings.filter((name) => nested?.includes(name)).map((name) => join(PYTHON_FOLDER, name))
    const [name, rival] = here.length > 0 ? here : python
    if (name === undefined)
      return Effect.succeed({ file: join(folder, stem + (extname(config) || ".json")), text: undefined })
    if (rival === undefined) return readDocument(join(folder, name), join(real, name))
    return Effect.fail(
      fileError(join(folder, name), `${rival} is the same mapping file in another format. Keep only one.`),
    )
  }
  return yield* Effect.all(
    {
      main: readDocument(config, join(real, basename(config))),
      clients: mapping(mappingStems.clients),
      agents: mapping(mappingStems.agents),
    },
    { concurrency: "unbounded" },
  )
})

/** A config file as if no mapping file were beside it. */
export const readMain = (config: string): Effect.Effect<Documents, ConfigError> =>
  Effect.map(readDocument(config, config), (main) => ({
    main,
    clients: { file: mappingStems.clients, text: undefined },
    agents: { file: mappingStems.agents, text: undefined },
  }))
