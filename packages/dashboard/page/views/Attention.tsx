import type { Alert, RealtimeStatus, ServiceWithAgents, StateRecord } from "@mcpstore/schemas"
import type { Histories } from "../data/queries.js"
import { moment, plural, sentence } from "../format.js"
import { needsAttention, needsLogin, sinceOf, toneOf, worstFirst } from "../health.js"
import { useIsStale } from "../parts/Connection.js"
import { useFirst } from "../parts/controls.js"
import { Icon } from "../parts/Icon.js"
import { AgentChips, Elapsed, NextRetry, ServiceLink, StateBadge } from "../parts/labels.js"
import { Callout, Diagnostics } from "../parts/layout.js"
import { RestartButton } from "../parts/ServiceActions.js"
import { linkTo } from "../route.js"

export const isRejected = (status: RealtimeStatus): boolean => status.attemptedRevision !== status.acceptedRevision

/** An alert about a service that is down or in trouble, or about a rejected edit, would say the same thing twice. */
const otherAlerts = (status: RealtimeStatus): Array<Alert> => {
  const down = new Set(status.services.flatMap((service) => (toneOf(service) === "bad" ? [service.key] : [])))
  return status.alerts
    .filter(({ rule }) => rule !== "rolloutFailed" && rule !== "crashLoop")
    .filter(({ service }) => (service === undefined ? !isRejected(status) : !down.has(service)))
}

export const concernCount = (status: RealtimeStatus): number =>
  status.services.filter(needsAttention).length + otherAlerts(status).length + Number(isRejected(status))

const Affected = ({ agents }: { readonly agents: ReadonlyArray<string> }) =>
  agents.length === 0 ? (
    <span>No agent uses it</span>
  ) : (
    <span class="row">
      Affects <AgentChips agents={agents} first={6} />
    </span>
  )

interface TroubleProps {
  readonly service: ServiceWithAgents
  readonly changes: ReadonlyArray<StateRecord> | undefined
}

/** Why a service is in trouble, since when, and for whom. */
export const Trouble = ({ service, changes }: TroubleProps) => {
  const since = sinceOf(service, changes)
  return (
    <>
      {service.error && <p class="why">{sentence(service.error)}</p>}
      {service.reason === "previous-definition" && <p>Its new definition failed, so the one before still serves.</p>}
      <div class="meta">
        <span>
          {toneOf(service) === "warn" ? "For" : "Down for"} <Elapsed since={since} />, since {moment(since)}
        </span>
        {service.nextAttemptAt !== undefined && <NextRetry at={service.nextAttemptAt} />}
        <Affected agents={service.agents} />
      </div>
    </>
  )
}

const ServiceConcern = ({ service, changes }: TroubleProps) => (
  <li>
    <div class="concern">
      <div class="row">
        <ServiceLink name={service.name} />
        <StateBadge service={service} />
        {service.required && <span class="badge idle">Required</span>}
      </div>
      <Trouble service={service} changes={changes} />
    </div>
    {needsLogin(service) ? (
      <a class="button" href={linkTo("services", { name: service.name })}>
        Log in
      </a>
    ) : (
      <RestartButton service={service} />
    )}
  </li>
)

const AlertConcern = ({ alert, status }: { readonly alert: Alert; readonly status: RealtimeStatus }) => {
  const service = status.services.find(({ key }) => key === alert.service)
  const since = alert.beganAt ?? alert.since
  return (
    <li>
      <div class="concern">
        <div class="row">
          {service ? <ServiceLink name={service.name} /> : <span class="name">{alert.rule}</span>}
          <span class={`badge dotted ${alert.severity === "critical" ? "bad" : "warn"}`}>Alert</span>
        </div>
        <p class="why">{alert.message}</p>
        <div class="meta">
          <span>
            For <Elapsed since={since} />, since {moment(since)}
          </span>
          {service && <Affected agents={alert.agent === undefined ? service.agents : [alert.agent]} />}
        </div>
      </div>
      {service && (
        <a
          class="button"
          href={
            alert.rule === "drift"
              ? linkTo("services", { name: service.name })
              : linkTo("calls", { service: service.key })
          }
        >
          {alert.rule === "drift" ? "See the diff" : "See calls"}
        </a>
      )}
    </li>
  )
}

const RejectedEdit = ({ status }: { readonly status: RealtimeStatus }) => {
  const since = status.alerts.find(({ service }) => service === undefined)?.since
  return (
    <li>
      <div class="concern">
        <div class="row">
          <a class="name" href={linkTo("config")}>
            Config
          </a>
          <span class="badge dotted bad">
            {status.attemptedRevision === "unreadable" ? "Unreadable" : "Edit rejected"}
          </span>
        </div>
        <Diagnostics items={status.diagnostics.filter(({ severity }) => severity === "error")} />
        <div class="meta">
          {since !== undefined && (
            <span>
              For <Elapsed since={since} />, since {moment(since)}
            </span>
          )}
          <span>
            Still serving revision <code>{status.acceptedRevision}</code>, accepted {moment(status.acceptedAt)}
          </span>
        </div>
      </div>
    </li>
  )
}

const AllWell = ({ status: { services } }: { readonly status: RealtimeStatus }) => {
  const tally = (tone: string): number => services.filter((service) => toneOf(service) === tone).length
  const others = [tally("busy") > 0 && `${tally("busy")} starting`, tally("idle") > 0 && `${tally("idle")} not running`]
  return (
    <Callout tone="good" title="Nothing needs attention">
      {[`${plural(tally("good"), "service")} healthy`, ...others.filter(Boolean)].join(", ")}. No alert is firing.
    </Callout>
  )
}

export const Attention = ({
  status,
  histories,
}: {
  readonly status: RealtimeStatus
  readonly histories?: Histories
}) => {
  const troubled = worstFirst(status.services.filter(needsAttention))
  const concerns = [
    ...(isRejected(status) ? [{ name: "Config", row: <RejectedEdit key="config" status={status} /> }] : []),
    ...troubled.map((service) => ({
      name: service.name,
      row: <ServiceConcern key={`service ${service.key}`} service={service} changes={histories?.get(service.key)} />,
    })),
    ...otherAlerts(status).map((alert) => ({
      name: alert.service ?? alert.rule,
      row: <AlertConcern key={`alert ${alert.id}`} alert={alert} status={status} />,
    })),
  ]
  const [shown, more] = useFirst(
    concerns,
    3,
    (hidden) => `${hidden.length} more: ${hidden.map(({ name }) => name).join(", ")}`,
  )
  const stale = useIsStale()
  if (concerns.length === 0) return status.services.length > 0 && !stale && <AllWell status={status} />

  const down = troubled.filter((service) => toneOf(service) !== "warn")
  const affected = new Set(down.flatMap(({ agents }) => agents))
  const grave = down.length > 0 || isRejected(status) || status.alerts.some(({ severity }) => severity === "critical")
  return (
    <section class={`card attention ${grave ? "bad" : "warn"}`} aria-label="Needs attention">
      <div class="card-head">
        <h2 class="row">
          <Icon name="alert" />
          {concerns.length === 1 ? "1 thing needs attention" : `${concerns.length} things need attention`}
        </h2>
        {down.length > 0 && (
          <span>
            {down.length} of {plural(status.services.length, "service")} down, {plural(affected.size, "agent")} affected
          </span>
        )}
      </div>
      <ul>{shown.map(({ row }) => row)}</ul>
      {more}
    </section>
  )
}
