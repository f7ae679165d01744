import { useState } from "preact/hooks"
import type { ServiceWithAgents } from "@mcpstore/schemas"
import { asFailure, request } from "../data/client.js"
import { refreshAll } from "../data/live.js"
import { readingOf } from "../health.js"
import { Icon } from "./Icon.js"
import { AgentChips } from "./labels.js"
import { Dialog } from "./layout.js"
import { announce } from "./Toasts.js"

interface Props {
  readonly service: ServiceWithAgents
}

const useAction = (name: string, action: "restart" | "stop"): [boolean, () => Promise<void>] => {
  const [busy, setBusy] = useState(false)
  const run = async (): Promise<void> => {
    if (busy) return
    setBusy(true)
    try {
      const { tone, label } = readingOf(await request(`POST /api/services/{name}/${action}`, { name }))
      announce(tone === "bad" || tone === "warn" ? "bad" : "good", `${name}: ${label.toLowerCase()}`)
    } catch (error) {
      announce("bad", asFailure(error).message)
    }
    setBusy(false)
    refreshAll()
  }
  return [busy, run]
}

export const RestartButton = ({ service: { name, state, reason } }: Props) => {
  const [busy, restart] = useAction(name, "restart")
  const verb = state === "disconnected" ? "Start" : "Restart"
  return (
    <button aria-label={`${verb} ${name}`} aria-busy={busy} disabled={reason === "disabled"} onClick={restart}>
      <Icon name={verb === "Start" ? "play" : "restart"} />
      <span>{verb}</span>
    </button>
  )
}

export const StopButton = ({ service: { name, reason, agents } }: Props) => {
  const [busy, stop] = useAction(name, "stop")
  const [asking, setAsking] = useState(false)
  const confirm = (): void => {
    setAsking(false)
    void stop()
  }
  return (
    <>
      <button
        aria-label={`Stop ${name}`}
        aria-busy={busy}
        disabled={reason === "disabled" || reason === "stopped"}
        onClick={() => setAsking(true)}
      >
        <Icon name="stop" />
        <span>Stop</span>
      </button>
      {asking && (
        <Dialog title={`Stop ${name}?`} onClose={() => setAsking(false)}>
          <p>Running calls get time to finish. It stays stopped until you start it or edit its definition.</p>
          {agents.length > 0 && (
            <p class="row">
              These agents lose its tools: <AgentChips agents={agents} first={12} />
            </p>
          )}
          <div class="row end">
            <button onClick={() => setAsking(false)}>Cancel</button>
            <button class="primary danger" onClick={confirm}>
              Stop service
            </button>
          </div>
        </Dialog>
      )}
    </>
  )
}
