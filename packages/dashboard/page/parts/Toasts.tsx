import { makeCell } from "../data/cell.js"
import { Icon } from "./Icon.js"

interface Toast {
  readonly tone: "good" | "bad"
  readonly text: string
}

const SHOWN_MS = 4000

const latest = makeCell<Toast | undefined>(undefined)

/** Tells how an action went. A failure stays until it is dismissed. */
export const announce = (tone: Toast["tone"], text: string): void => {
  const toast = { tone, text }
  latest.set(toast)
  if (tone === "good") setTimeout(() => latest.get() === toast && latest.set(undefined), SHOWN_MS)
}

export const Toasts = () => {
  const toast = latest.use()
  return (
    <div aria-live="polite">
      {toast && (
        <div class={`toast ${toast.tone}`}>
          <Icon name={toast.tone === "good" ? "check" : "alert"} />
          <p>{toast.text}</p>
          <button class="plain" aria-label="Dismiss" onClick={() => latest.set(undefined)}>
            <Icon name="close" />
          </button>
        </div>
      )}
    </div>
  )
}
