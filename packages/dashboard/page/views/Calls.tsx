import { useState } from "preact/hooks"
import type { CallFilter, CallRecord, RealtimeStatus } from "@mcpstore/schemas"
import { request } from "../data/client.js"
import { now } from "../data/clock.js"
import { useAgents } from "../data/queries.js"
import { useQuery } from "../data/useQuery.js"
import { asJson, latency, moment } from "../format.js"
import { Picker } from "../parts/controls.js"
import { Icon } from "../parts/Icon.js"
import { ServiceLink } from "../parts/labels.js"
import { Dialog, Empty, Facts, Loaded, PageHead } from "../parts/layout.js"
import { Output } from "../parts/Output.js"
import { linkTo, linkWith, setParams, useParam } from "../route.js"
import { ResultContent } from "../tools/ResultContent.js"

const PAGE = 100

const outcomeNames = new Map<string, string>([
  ["error", "Any error"],
  ["ok", "OK"],
  ["toolError", "Tool error"],
  ["CallTimeout", "Timed out"],
  ["ServiceUnavailable", "Unavailable"],
  ["CallInterrupted", "Interrupted"],
  ["InvalidArguments", "Bad arguments"],
  ["ProtocolError", "Protocol error"],
  ["LoginRequired", "Needs login"],
  ["aborted", "Cancelled"],
] satisfies Array<[CallFilter["outcome"], string]>)

const nameOf = (outcome: string): string => outcomeNames.get(outcome) ?? outcome
const isOutcome = (text = ""): text is NonNullable<CallFilter["outcome"]> => outcomeNames.has(text)

const Outcome = ({ call: { outcome } }: { readonly call: CallRecord }) => {
  const failed = outcome === "aborted" ? "idle" : "bad"
  return <span class={`badge dotted ${outcome === "ok" ? "good" : failed}`}>{nameOf(outcome)}</span>
}

const CallDetail = ({ call, onClose }: { readonly call: CallRecord; readonly onClose: () => void }) => (
  <Dialog title={call.tool} onClose={onClose}>
    <Facts
      items={[
        ["Outcome", <Outcome call={call} />],
        ["Service", <ServiceLink name={call.service} />],
        ["Agent", call.agent ?? "None: the store's own call"],
        ["Ended", moment(call.time)],
        ["Took", latency(call.durationMs)],
      ]}
    />
    {call.error && <Output text={call.error} />}
    {call.arguments && <h3>Arguments</h3>}
    {call.arguments && <Output text={asJson(call.arguments)} />}
    {call.result && <h3>Result</h3>}
    {call.result && <ResultContent result={call.result} />}
    {call.truncated && <p class="muted">The arguments and result were too large to keep.</p>}
    {!call.arguments && !call.truncated && (
      <p class="muted">
        Arguments and results are kept only with <code>monitoring.recordPayloads</code>.
      </p>
    )}
  </Dialog>
)

/** The next page starts within the last millisecond of this one, which may hold more calls than were shown. */
const olderThan = (calls: ReadonlyArray<CallRecord>): string => {
  const last = calls.at(-1)?.time ?? 0
  return String(last === calls[0]?.time ? last : last + 1)
}

const Table = ({
  calls,
  onOpen,
}: {
  readonly calls: ReadonlyArray<CallRecord>
  readonly onOpen: (call: CallRecord) => void
}) => {
  const seen = new Map<number, number>()
  // A row keeps its key, and so the focus, while new calls push it down.
  const keyOf = ({ time }: CallRecord): string => `${time} ${seen.set(time, (seen.get(time) ?? 0) + 1).get(time)}`
  return (
    <table class="calls">
      <thead>
        <tr>
          <th>Time</th>
          <th class="wide">Agent</th>
          <th class="wide">Service</th>
          <th>Tool</th>
          <th class="number wide">Took</th>
          <th>Outcome</th>
          <th class="wide fill" aria-label="Error" />
        </tr>
      </thead>
      <tbody>
        {calls.map((call) => (
          <tr key={keyOf(call)} onClick={() => onOpen(call)}>
            <td class="muted">{moment(call.time)}</td>
            <td class="wide">{call.agent ?? <span class="muted">store</span>}</td>
            <td class="wide">{call.service}</td>
            <td>
              <button class="name mono">{call.tool}</button>
            </td>
            <td class="number wide">{latency(call.durationMs)}</td>
            <td>
              <Outcome call={call} />
            </td>
            <td class="wide fill">
              <p class="clipped muted">{call.error}</p>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  )
}

const NoCalls = ({ filtered }: { readonly filtered: boolean }) =>
  filtered ? (
    <Empty icon="search" title="No call matches">
      <a href={linkTo("calls")}>Clear the filters</a>
    </Empty>
  ) : (
    <Empty icon="list" title="No calls yet">
      <p>Each tool call through this daemon shows up here as it ends.</p>
      <a class="button primary" href={linkTo("tools")}>
        Try a tool
      </a>
    </Empty>
  )

export const Calls = ({ status }: { readonly status: RealtimeStatus }) => {
  const [agent, service, tool, outcome] = [
    useParam("agent"),
    useParam("service"),
    useParam("tool"),
    useParam("outcome"),
  ]
  const before = Number(useParam("before")) || undefined
  const filter = { agent, service, tool, before, outcome: isOutcome(outcome) ? outcome : undefined }
  const [opened, setOpened] = useState<CallRecord>()
  const agents = useAgents().data ?? []
  const calls = useQuery(
    (signal) => request("GET /api/calls", { query: { ...filter, limit: PAGE }, signal }),
    Object.values(filter),
    { everyMs: before ? undefined : 1500 },
  )
  const called = useQuery(
    (signal) => request("GET /api/monitoring/tools_usage_stats", { query: { service }, signal }),
    [service],
    { everyMs: 15_000 },
  )

  return (
    <>
      <PageHead title="Calls" note={before ? `Paused: calls before ${moment(before)}.` : "Newest first, as they end."}>
        <button onClick={() => setParams({ before: before ? undefined : String(now()) })}>
          <Icon name={before ? "play" : "pause"} />
          {before ? "Back to live" : "Pause"}
        </button>
      </PageHead>
      <div class="toolbar">
        <Picker label="Agent" param="agent" none="All agents" options={agents.map(({ id }) => id)} />
        <Picker
          label="Service"
          param="service"
          none="All services"
          options={status.services.map(({ key }) => key)}
          resets={["tool"]}
        />
        <Picker
          label="Tool"
          param="tool"
          none="All tools"
          options={called.data?.map((each) => each.tool).toSorted() ?? []}
        />
        <Picker
          label="Outcome"
          param="outcome"
          none="All outcomes"
          options={[...outcomeNames.keys()]}
          nameOf={nameOf}
        />
      </div>
      <div class="card">
        <Loaded query={calls}>
          {(page) => (
            <>
              {page.length > 0 ? (
                <Table calls={page} onOpen={setOpened} />
              ) : (
                <NoCalls filtered={Object.values(filter).some(Boolean)} />
              )}
              {page.length === PAGE && (
                <a class="more" href={linkWith({ before: olderThan(page) })}>
                  Older calls
                </a>
              )}
            </>
          )}
        </Loaded>
      </div>
      {opened && <CallDetail call={opened} onClose={() => setOpened(undefined)} />}
    </>
  )
}
