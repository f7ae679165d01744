import { useState } from "preact/hooks"
import type { ApprovalRequest } from "@mcpstore/schemas"
import { makeCell } from "../data/cell.js"
import { asFailure, request } from "../data/client.js"
import { useNow } from "../data/clock.js"
import { refreshAll } from "../data/live.js"
import { asJson, duration, plural, visibly } from "../format.js"
import { useFirst } from "../parts/controls.js"
import { Icon } from "../parts/Icon.js"
import { ServiceLink } from "../parts/labels.js"
import { Output } from "../parts/Output.js"
import { announce } from "../parts/Toasts.js"
import { linkTo } from "../route.js"

/** The shell keeps it current, for its title and its badge too. */
export const waiting = makeCell<ReadonlyArray<ApprovalRequest>>([])

const Waiting = ({ call }: { readonly call: ApprovalRequest }) => {
  const { id, agent, user, service, tool, message, expiresAt } = call
  const [busy, setBusy] = useState(false)
  const decide = async (approved: boolean): Promise<void> => {
    setBusy(true)
    try {
      await request("POST /api/approvals/{name}", { name: id, body: { approved, by: "dashboard" } })
      announce("good", `${approved ? "Approved" : "Refused"} ${tool}.`)
    } catch (error) {
      announce("bad", asFailure(error).message)
      setBusy(false)
    }
    refreshAll()
  }
  return (
    <li>
      <div class="concern">
        <p>
          {agent === undefined ? (
            "The store"
          ) : (
            <a class="name" href={linkTo("agents", { name: agent })}>
              {agent}
            </a>
          )}
          {user !== undefined && `, for ${visibly(user)},`} wants to call <span class="name mono">{visibly(tool)}</span>{" "}
          of <ServiceLink name={service} />
        </p>
        {message && <p>{message}</p>}
        <Output text={visibly(asJson(call.arguments))} />
        <div class="meta">Expires in {duration(expiresAt - useNow())}</div>
      </div>
      <div class="actions">
        <button disabled={busy} onClick={() => decide(false)}>
          Refuse
        </button>
        <button class="primary" disabled={busy} onClick={() => decide(true)}>
          Approve
        </button>
      </div>
    </li>
  )
}

export const Approvals = () => {
  const calls = waiting.use()
  const [shown, more] = useFirst(calls, 5)
  if (calls.length === 0) return null
  return (
    <section class="card attention approvals busy" aria-label="Waiting for approval">
      <div class="card-head">
        <h2 class="row">
          <Icon name="pause" />
          {plural(calls.length, "call")} {calls.length === 1 ? "waits" : "wait"} for approval
        </h2>
      </div>
      <ul>
        {shown.map((call) => (
          <Waiting key={call.id} call={call} />
        ))}
      </ul>
      {more}
    </section>
  )
}
