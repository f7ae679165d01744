import type { ConfigPlan, RealtimeStatus } from "@mcpstore/schemas"
import { plural } from "../format.js"
import { useFirst } from "../parts/controls.js"
import { AgentChips } from "../parts/labels.js"

const actions = {
  start: { tone: "good", label: "Start" },
  replace: { tone: "warn", label: "Replace" },
  update: { tone: "busy", label: "Update" },
  stop: { tone: "bad", label: "Stop" },
}

/** What must be agreed to, one by one, before a plan is applied. */
export const questionsOf = ({ keptSecrets, diagnostics }: ConfigPlan): Array<string> => {
  const fresh = diagnostics.filter(({ known }) => !known).length
  return [
    ...keptSecrets.map(
      ({ service, fields }) => `Keep the secrets of ${service} for its new command or address: ${fields.join(", ")}`,
    ),
    ...(fresh > 0 ? [`Apply in spite of ${plural(fresh, "new warning")}`] : []),
  ]
}

export const PlanView = ({ plan, status }: { readonly plan: ConfigPlan; readonly status: RealtimeStatus }) => {
  const { services, settings } = plan
  const [agents, more] = useFirst(plan.agents, 20)
  const users = new Map(status.services.map(({ key, agents: ids }) => [key, ids]))
  return (
    <>
      {services.length + agents.length + settings.length === 0 && <p>No service, agent or setting is affected.</p>}
      {services.length > 0 && <h3>Services</h3>}
      {services.map(({ name, action, fields }) => (
        <div key={name} class="concern">
          <p class="row">
            <span class={`badge ${actions[action].tone}`}>{actions[action].label}</span>
            <span class="name">{name}</span>
            <span class="muted">{fields.join(", ")}</span>
          </p>
          {action === "stop" && Boolean(users.get(name)?.length) && (
            <p class="row">
              These agents lose its tools: <AgentChips agents={users.get(name) ?? []} first={12} />
            </p>
          )}
        </div>
      ))}
      {agents.length > 0 && <h3>Agents</h3>}
      {agents.map(({ id, gains, loses, filters }) => (
        <div key={id}>
          <span class="name">{id}</span>
          {gains.length > 0 && <p class="toned good">gains {gains.join(", ")}</p>}
          {loses.length > 0 && <p class="toned bad">loses {loses.join(", ")}</p>}
          {filters.length > 0 && <p class="toned warn">gets other filters or rules for {filters.join(", ")}</p>}
        </div>
      ))}
      {more}
      {settings.length > 0 && <h3>Settings</h3>}
      {settings.map((key) => (
        <p key={key}>
          <code>{key}</code>
        </p>
      ))}
    </>
  )
}
