import * as Effect from "effect/Effect"
import { Events } from "../model/EventBus.js"
import { exactJson } from "../model/json.js"
import { denied, type Stage } from "./Call.js"
import { denialOf } from "./denials.js"
import { isEnforced } from "./judge.js"

/** Cuts a result that is longer than the least `maxResultBytes` of its tool's rules. */
export const makeCapResult: Effect.Effect<Stage, never, Events> = Effect.map(Events, ({ emit }) => (next, { tool }) => {
  const least = (enforced: boolean): number =>
    (tool?.governed?.rules ?? []).reduce(
      (cap, { rule }) => (isEnforced(rule) === enforced ? Math.min(cap, rule.maxResultBytes ?? Infinity) : cap),
      Infinity,
    )
  const [cap, auditedCap] = [least(true), least(false)]
  if (!tool || Math.min(cap, auditedCap) === Infinity) return next
  return (call) =>
    Effect.flatMap(next(call), (result) => {
      if (result.resultType === "input_required") return Effect.succeed(result)
      const bytes = Buffer.byteLength(exactJson.stringify(result))
      if (bytes > auditedCap) {
        const finding = denied(call, "rule", `The result of ${bytes} bytes would be cut to ${auditedCap}.`)
        emit({ ...denialOf(call, finding), mode: "audit" })
      }
      if (bytes <= cap) return Effect.succeed(result)
      return Effect.promise(async () => (await import("./cutResult.js")).cutResult(result, bytes, cap, tool.shown))
    })
})
