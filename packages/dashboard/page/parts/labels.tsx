import type { Figures, ServiceInfo } from "@mcpstore/schemas"
import { useNow } from "../data/clock.js"
import { count, duration, latency, moment, percent } from "../format.js"
import { readingOf } from "../health.js"
import { linkTo } from "../route.js"
import { useFirst } from "./controls.js"

export const StateBadge = ({ service }: { readonly service: Pick<ServiceInfo, "state" | "reason"> }) => {
  const { tone, label } = readingOf(service)
  return <span class={`badge dotted ${tone}`}>{label}</span>
}

export const ServiceLink = ({ name }: { readonly name: string }) => (
  <a class="name" href={linkTo("services", { name })}>
    {name}
  </a>
)

/** How long it has been since then, kept current. */
export const Elapsed = ({ since }: { readonly since: number }) => (
  <time dateTime={new Date(since).toISOString()} title={`Since ${moment(since)}`}>
    {duration(useNow() - since)}
  </time>
)

export const NextRetry = ({ at }: { readonly at: number }) => {
  const left = at - useNow()
  return <span>{left > 0 ? `Next retry in ${duration(left + 999)}` : "Retrying now"}</span>
}

export const AgentChips = ({ agents, first }: { readonly agents: ReadonlyArray<string>; readonly first: number }) => {
  const [shown, more] = useFirst(agents, first, ({ length }) => `+${length}`)
  return (
    <span class="chips">
      {shown.map((id) => (
        <a key={id} class="chip" href={linkTo("agents", { name: id })}>
          {id}
        </a>
      ))}
      {more}
    </span>
  )
}

export const FigureHeads = () => (
  <>
    <th class="number wide">Calls</th>
    <th class="number wide">Errors</th>
    <th class="number wide">p95</th>
  </>
)

export const NOTABLE_ERROR_RATE = 0.05

export const FigureCells = ({ figures }: { readonly figures: Figures | undefined }) => {
  const { calls = 0, errorRate = 0, p95Ms = 0 } = figures ?? {}
  const look = calls === 0 ? "number wide muted" : "number wide"
  return (
    <>
      <td class={look}>{count(calls)}</td>
      <td class={errorRate >= NOTABLE_ERROR_RATE ? `${look} toned bad` : look}>
        {calls > 0 ? percent(errorRate) : "–"}
      </td>
      <td class={look}>{calls > 0 ? latency(p95Ms) : "–"}</td>
    </>
  )
}
