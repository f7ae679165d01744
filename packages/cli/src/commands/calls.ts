import type { CallFilter, CallRecord } from "@mcpstore/sdk"
import { brief, report, table } from "../output.js"
import { daemonFor } from "../runningDaemon.js"
import { type GlobalOptions, withStore } from "../space.js"

const noteOf = ({ error, approval, count }: CallRecord): string => {
  const decided = approval?.by === undefined ? "" : `${approval.approved ? "approved" : "refused"} by ${approval.by}`
  return [count === undefined ? "" : `${count} times`, decided, error].filter(Boolean).join("; ")
}

const rowOf = (call: CallRecord): Array<string> => [
  new Date(call.time).toISOString().replace("T", " ").slice(0, 19),
  brief([call.agent ?? "-", call.user].filter(Boolean).join(" for "), 50),
  brief(call.service || "-", 30),
  brief(call.tool, 50),
  call.outcome,
  call.kind ? "" : String(Math.round(call.durationMs)),
  brief(noteOf(call), 100),
]

export const calls = async (options: GlobalOptions & CallFilter): Promise<void> => {
  const { agent, user, service, tool, outcome, limit } = options
  const filter: CallFilter = { agent, user, service, tool, outcome, limit }
  const query = new URLSearchParams(
    Object.entries(filter).flatMap(([key, value]): Array<[string, string]> =>
      value === undefined ? [] : [[key, String(value)]],
    ),
  )
  const daemon = await daemonFor(options)
  const found = await (daemon?.ask<Array<CallRecord>>("GET", `/api/calls?${query.toString()}`) ??
    withStore(options, (store) => store.forStore().listCalls(filter), { logLevel: "error" }))
  const head = ["TIME (UTC)", "AGENT", "SERVICE", "TOOL", "OUTCOME", "MS", "NOTE"]
  report(options, found, () => (found.length === 0 ? "No calls." : table(head, found.toReversed().map(rowOf))))
}
