import { visible } from "./visible.js"
import type { DefinitionChange, FieldChange } from "./lockChanges.js"

const signs = { added: "+", changed: "~", removed: "-" } as const

const fieldLines = ({ path, before, after }: FieldChange): Array<string> =>
  (
    [
      ["-", before],
      ["+", after],
    ] as const
  ).flatMap(([sign, value]) =>
    value === undefined ? [] : [`${sign}     ${path}${path && ": "}${JSON.stringify(value)}`],
  )

/** The lines of a diff. Each begins with `+`, `-`, `~` or a space, and shows every character. */
export const describeChanges = (changes: ReadonlyArray<DefinitionChange>): Array<string> =>
  changes
    .flatMap(({ service, kind, name, change, interactive, fields }, index) => {
      const only = interactive ? ", for clients that answer questions" : ""
      if (kind === "service") return [`${signs[change]} ${service}${only}`, ...fields.flatMap(fieldLines)]
      const heading = changes[index - 1]?.service === service ? [] : [`  ${service}`]
      return [...heading, `${signs[change]}   ${`${kind} ${name}`.trim()}${only}`, ...fields.flatMap(fieldLines)]
    })
    .map(visible)
