import * as Effect from "effect/Effect"
import type { ApprovalRequest, Decision } from "../model/approval.js"
import type { ApprovalDeskService } from "../plugin/ApprovalDesk.js"

/** The desk of one process. */
export const makeLocalDesk = (): ApprovalDeskService => {
  const waiting = new Map<
    string,
    { readonly request: ApprovalRequest; readonly answer: (decision: Decision) => void }
  >()
  return {
    submit: (request) =>
      Effect.callback<Decision>((resume) => {
        waiting.set(request.id, { request, answer: (decision) => resume(Effect.succeed(decision)) })
        return Effect.sync(() => waiting.delete(request.id))
      }),
    list: Effect.sync(() => [...waiting.values()].map(({ request }) => request)),
    decide: (id, decision) =>
      Effect.sync(() => {
        const found = waiting.get(id)
        waiting.delete(id)
        found?.answer(decision)
        return found !== undefined
      }),
  }
}
