import { useState } from "preact/hooks"
import type { ConfigPlan, RealtimeStatus } from "@mcpstore/schemas"
import { asFailure, type Failure, request } from "../data/client.js"
import { refreshAll } from "../data/live.js"
import { useQuery } from "../data/useQuery.js"
import { fileName } from "../format.js"
import { Callout, Card, Diagnostics, Loaded, PageHead } from "../parts/layout.js"
import { announce } from "../parts/Toasts.js"
import { isRejected } from "../views/Attention.js"
import { type Draft, draft, parseConfig, readVersion, rebase, type Version } from "./draft.js"
import { Messages, PlanView } from "./PlanView.js"

/** What came of the last step. It holds only for the very draft that it was about. */
interface Review {
  readonly of: Draft
  readonly plan?: ConfigPlan
  readonly failure?: Failure
}

interface TextProps {
  readonly text: string
  readonly readOnly: boolean
  readonly onInput: (text: string) => void
  readonly onReview: () => void
}

const Text = ({ text, readOnly, onInput, onReview }: TextProps) => {
  const lines = text.split("\n")
  return (
    <div class="card editor">
      <pre aria-hidden="true">{lines.map((_, index) => index + 1).join("\n")}</pre>
      <textarea
        aria-label="Config as JSON"
        wrap="off"
        spellcheck={false}
        rows={lines.length + 1}
        readOnly={readOnly}
        value={text}
        onInput={({ currentTarget }) => onInput(currentTarget.value)}
        onKeyDown={({ key, ctrlKey, metaKey }) => key === "Enter" && (ctrlKey || metaKey) && onReview()}
      />
    </div>
  )
}

const Editor = ({ latest, readOnly }: { readonly latest: Version; readonly readOnly: boolean }) => {
  const edit = draft.use()
  const [lastReview, setReview] = useState<Review>()
  const [clashes, setClashes] = useState<ReadonlyArray<string>>([])
  const [busy, setBusy] = useState(false)
  const { plan, failure } = (lastReview?.of === edit && lastReview) || {}
  const outdated = edit !== undefined && edit.base.etag !== latest.etag && !busy

  const onInput = (text: string): void => {
    const base = edit?.base ?? latest
    draft.set(text === base.text ? undefined : { base, text })
  }

  const discard = (): void => {
    draft.set(undefined)
    setClashes([])
  }

  const step = (act: (of: Draft) => Promise<void> | void) => async (): Promise<void> => {
    if (!edit || busy) return
    setBusy(true)
    try {
      await act(edit)
    } catch (error) {
      setReview({ of: edit, failure: asFailure(error) })
    }
    setBusy(false)
    refreshAll()
  }

  const review = step(async (of) => {
    const input = { body: parseConfig(of.text), ifMatch: of.base.etag }
    setReview({ of, plan: await request("POST /api/config/plan", input) })
  })

  const apply = step(async (of) => {
    await request("PUT /api/config", { body: parseConfig(of.text), ifMatch: of.base.etag })
    if (draft.get() === of) discard()
    announce("good", "The config was saved and applied.")
  })

  const carryOver = step((of) => {
    const merged = rebase(of, latest)
    draft.set({ base: latest, text: merged.text })
    setClashes(merged.clashes)
  })

  return (
    <div class="columns config">
      <Text text={edit?.text ?? latest.text} readOnly={readOnly} onInput={onInput} onReview={review} />
      <Card title="Plan" aside={edit && <span class="badge busy">Not applied</span>}>
        <div class="card-body stack">
          {readOnly && (
            <Callout tone="idle" title="Read-only">
              This daemon does not write its config. A change at the source still applies at once.
            </Callout>
          )}
          {!readOnly && !edit && (
            <p class="muted">
              Edit the text, then review which services would start or stop and which agents would gain or lose them.
              Comments in the files and masked secrets are kept.
            </p>
          )}
          {outdated && (
            <Callout tone="warn" title="The config changed while you were editing">
              It is now at revision <code>{latest.etag.replaceAll('"', "")}</code>. Carry your changes over to that, or
              discard them.
            </Callout>
          )}
          {edit && clashes.length > 0 && (
            <Callout tone="warn" title="Your version replaces another edit">
              Both changed {clashes.join(", ")}.
            </Callout>
          )}
          {failure && !(outdated && failure.code === "PreconditionFailed") && (
            <Callout tone="bad" title="Not applied">
              {failure.diagnostics.length > 0 ? <Messages items={failure.diagnostics} /> : failure.message}
            </Callout>
          )}
          {plan && !outdated && <PlanView plan={plan} />}
          <div class="row">
            {outdated ? (
              <button class="primary" onClick={carryOver}>
                Carry over my changes
              </button>
            ) : (
              <button class={plan ? "" : "primary"} disabled={readOnly || !edit} onClick={review}>
                Review changes
              </button>
            )}
            <button class={plan ? "primary" : ""} disabled={!plan || outdated} aria-busy={busy} onClick={apply}>
              Apply
            </button>
            <button disabled={!edit} onClick={discard}>
              Discard
            </button>
          </div>
        </div>
      </Card>
    </div>
  )
}

export const ConfigView = ({ status }: { readonly status: RealtimeStatus }) => {
  const version = useQuery(readVersion, [], { on: ["configAccepted"] })
  const note = (
    <>
      <span title={status.config}>{fileName(status.config)}</span> and its mappings, at revision{" "}
      <code>{status.acceptedRevision}</code>
    </>
  )
  return (
    <>
      <PageHead title="Config" note={note} />
      {status.diagnostics.length > 0 && (
        <Callout
          tone={isRejected(status) ? "bad" : "warn"}
          title={
            isRejected(status) ? "The last edit was rejected. Below is the revision that still serves." : "Problems"
          }
        >
          <Diagnostics items={status.diagnostics} />
        </Callout>
      )}
      <Loaded query={version}>{(latest) => <Editor latest={latest} readOnly={status.readOnly} />}</Loaded>
    </>
  )
}
