import type { ServiceInfo, StoreStatus } from "@mcpstore/sdk"
import colors from "picocolors"
import { brief, report, table } from "../output.js"
import { printable } from "../printable.js"
import { type GlobalOptions, withStore } from "../space.js"

const stateOf = ({ state, reason }: ServiceInfo): string => {
  const text =
    reason === "previous-definition" ? `${state}, on the previous definition` : reason ? `${state} (${reason})` : state
  if (state === "healthy" && !reason) return colors.green(text)
  return state === "unreachable" || reason === "misconfigured" ? colors.red(text) : colors.yellow(text)
}

export const describeStatus = ({
  config,
  acceptedRevision,
  attemptedRevision,
  services,
  diagnostics,
}: StoreStatus): string => {
  const rows = services.map((each) => [
    brief(each.name, 60),
    stateOf(each),
    brief(each.transport, 20),
    String(each.toolCount),
  ])
  const rejected = attemptedRevision === acceptedRevision ? "" : `; revision ${attemptedRevision} was rejected`
  const problems = [
    ...services.flatMap(({ name, error, reason }) =>
      error && reason !== "misconfigured" ? [`${name}: ${error}`] : [],
    ),
    ...diagnostics.map(
      ({ severity, file, line, column, message }) => `${file}:${line}:${column}: ${severity}: ${message}`,
    ),
  ]
  return [
    `${printable(config)} at revision ${acceptedRevision}${rejected}`,
    rows.length === 0
      ? "No services yet. Add one with `mcpstore add`."
      : table(["SERVICE", "STATE", "TRANSPORT", "TOOLS"], rows),
    ...(problems.length === 0 ? [] : [printable(problems.join("\n"))]),
  ].join("\n\n")
}

export const status = (options: GlobalOptions): Promise<void> =>
  withStore(
    options,
    async (store) => {
      await store.forStore().ready()
      report(options, store.status(), () => describeStatus(store.status()))
    },
    { logLevel: "silent" },
  )
