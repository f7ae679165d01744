import * as Context from "effect/Context"
import type * as Effect from "effect/Effect"
import type { ApprovalRequest, Decision } from "../model/approval.js"
import type { ServiceUnavailable } from "../model/errors.js"

export interface ApprovalDeskService {
  /** Shows a request to operators until one decides. Interrupting it withdraws the request. It rides out an outage. */
  readonly submit: (request: ApprovalRequest) => Effect.Effect<Decision>
  /** Oldest first. */
  readonly list: Effect.Effect<ReadonlyArray<ApprovalRequest>, ServiceUnavailable>
  /** False if no such request waits. Of two decisions, only the first is taken. */
  readonly decide: (id: string, decision: Decision) => Effect.Effect<boolean, ServiceUnavailable>
}

/** Where calls wait for an operator. A source may provide it, so that any replica lists and decides. */
export class ApprovalDesk extends Context.Service<ApprovalDesk, ApprovalDeskService>()("mcpstore/ApprovalDesk") {}
