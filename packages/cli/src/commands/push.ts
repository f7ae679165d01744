import { basename } from "node:path"
import {
  configError,
  ConfigSource,
  type Document,
  type Documents,
  formatDiagnostic,
  isError,
  revisionOf,
  roles,
  toPromise,
} from "@mcpstore/kernel"
import { inspect } from "@mcpstore/sdk/internal"
import * as Effect from "effect/Effect"
import { UsageError } from "../exit.js"
import { note, report } from "../output.js"
import { printable } from "../printable.js"
import { databaseOf, type SourceOptions } from "../source.js"
import { existingConfig, pluginsOf } from "../space.js"

/** The folder that the files are in means nothing on a replica. */
const portable = ({ file, text }: Document): Document => ({ file: basename(file), text })

const differs = (a: Document | undefined, b: Document): boolean =>
  a?.text !== b.text || (b.text !== undefined && a?.file !== b.file)

const store = Effect.fnUntraced(function* (documents: Documents, dryRun: boolean) {
  const { name, read, replace } = yield* ConfigSource
  if (!replace) return yield* Effect.fail(new UsageError(`${name} cannot be pushed to.`))
  return { name, before: yield* dryRun ? read([]) : replace(documents) }
})

export const push = async (options: SourceOptions & { readonly dryRun?: boolean }): Promise<void> => {
  const source = await databaseOf(options)
  if (!source) throw new UsageError("Name the database with --source, or set MCPSTORE_SOURCE.")
  const loaded = await toPromise(inspect({ config: existingConfig(options), plugins: await pluginsOf(options) }))
  const { diagnostics } = loaded.desired
  if (diagnostics.some(isError)) throw configError(diagnostics.filter(isError))
  for (const diagnostic of diagnostics) note(`warning: ${formatDiagnostic(diagnostic)}`)

  const { main, clients, agents, lock } = loaded.documents
  const documents = {
    main: portable(main),
    clients: portable(clients),
    agents: portable(agents),
    ...(lock && { lock: portable(lock) }),
  }
  const dryRun = options.dryRun === true
  const { name, before } = await toPromise(Effect.provide(store(documents, dryRun), source))

  const changed = [...roles, "lock" as const].flatMap((role) => {
    const document = documents[role]
    return document && differs(before[role], document) ? [document.file] : []
  })
  const revision = revisionOf(documents)
  report(options, { source: name, revision, changed, dryRun }, () =>
    printable(
      changed.length === 0
        ? `${name} already holds revision ${revision}.`
        : `${dryRun ? "Would push" : "Pushed"} revision ${revision} to ${name}, changing ${changed.join(", ")}.`,
    ),
  )
}
