import type { Source } from "@mcpstore/sdk/internal"
import { UsageError } from "./exit.js"
import type { GlobalOptions } from "./space.js"

export interface SourceOptions extends GlobalOptions {
  readonly source?: string
  readonly space?: string
}

/** The database that the flags or the environment name, whatever `-c` says. */
export const databaseOf = async (options: SourceOptions): Promise<Source | undefined> => {
  const url = options.source ?? (process.env.MCPSTORE_SOURCE || undefined)
  if (url === undefined) {
    if (options.space === undefined) return undefined
    throw new UsageError("--space names a space in a database. Add --source, or set MCPSTORE_SOURCE.")
  }
  // The value is not repeated, since it may hold a password.
  if (!/^postgres(ql)?:\/\//.test(url)) throw new UsageError("The source must be a URL that starts with postgres://.")
  const { postgres } = await import("@mcpstore/source-postgres")
  return postgres({ url, space: options.space ?? (process.env.MCPSTORE_SPACE || undefined) })
}

/** Where the config lives, or nothing if that is in files. `-c` wins over the environment. */
export const sourceOf = async (options: SourceOptions): Promise<Source | undefined> => {
  if (options.config === undefined) return databaseOf(options)
  if (options.source === undefined && options.space === undefined) return undefined
  throw new UsageError("Give either -c or --source. To load the files into the database, run `mcpstore push`.")
}
