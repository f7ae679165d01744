import type { ConfigPlan, Diagnostic } from "@mcpstore/schemas"
import { Callout } from "../parts/layout.js"

const actions = {
  start: { tone: "good", label: "Start" },
  replace: { tone: "warn", label: "Replace" },
  update: { tone: "busy", label: "Update" },
  stop: { tone: "bad", label: "Stop" },
}

/** Their positions are in the files, whose lines are not the editor's, so they are left out. */
export const Messages = ({ items }: { readonly items: ReadonlyArray<Diagnostic> }) => (
  <ul class="diagnostics">
    {items.map(({ message }, index) => (
      <li key={index}>{message}</li>
    ))}
  </ul>
)

export const PlanView = ({ plan: { services, agents, settings, diagnostics } }: { readonly plan: ConfigPlan }) => (
  <>
    {services.length + agents.length + settings.length === 0 && <p>No service, agent or setting is affected.</p>}
    {services.length > 0 && <h3>Services</h3>}
    {services.map(({ name, action, fields }) => (
      <p key={name} class="row">
        <span class={`badge ${actions[action].tone}`}>{actions[action].label}</span>
        <span class="name">{name}</span>
        <span class="muted">{fields.join(", ")}</span>
      </p>
    ))}
    {agents.length > 0 && <h3>Agents</h3>}
    {agents.map(({ id, gains, loses, filters }) => (
      <div key={id}>
        <span class="name">{id}</span>
        {gains.length > 0 && <p class="toned good">gains {gains.join(", ")}</p>}
        {loses.length > 0 && <p class="toned bad">loses {loses.join(", ")}</p>}
        {filters.length > 0 && <p class="toned warn">gets other tool filters for {filters.join(", ")}</p>}
      </div>
    ))}
    {settings.length > 0 && <h3>Settings</h3>}
    {settings.map((key) => (
      <p key={key}>
        <code>{key}</code>
      </p>
    ))}
    {diagnostics.length > 0 && (
      <Callout tone="warn" title="The config will have warnings">
        <Messages items={diagnostics} />
      </Callout>
    )}
  </>
)
