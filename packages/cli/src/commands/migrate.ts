import { formatDiagnostic, quote, toPromise } from "@mcpstore/kernel"
import { migrate as migrateSpace } from "../convert/migrate.js"
import { note, report } from "../output.js"
import { shownPath } from "../review/frames.js"
import { withInspector } from "../review/inspector.js"
import { existingConfig, type GlobalOptions } from "../space.js"

export const migrate = (options: GlobalOptions): Promise<void> => {
  const config = existingConfig(options)
  return withInspector(config, options, async ({ formats }) => {
    const migration = await toPromise(migrateSpace(config, formats()))
    const { written, hoisted, backup, diagnostics } = migration
    for (const diagnostic of diagnostics) note(`warning: ${formatDiagnostic(diagnostic)}`)
    report(options, { changed: written.length > 0, ...migration }, () => {
      if (backup === undefined) return "Nothing changed: the files are in today's shape already."
      return [
        ...written.map((file) => `Wrote ${shownPath(file)}`),
        ...hoisted.map((name) => `Defined ${quote(name)} from a client's copy.`),
        `The old files are in ${shownPath(backup)}`,
      ].join("\n")
    })
  })
}
