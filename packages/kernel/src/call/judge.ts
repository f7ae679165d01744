// What the rules of a tool say of one call. Nothing here counts, waits or records.
import type * as Mcp from "@modelcontextprotocol/client"
import type { Staged } from "../catalog/stages.js"
import type { Facts } from "../config/rules/Expression.js"
import { expressionOf } from "../config/rules/loadCel.js"
import type { Approver } from "../model/approval.js"
import { type CallDenied, messageOf } from "../model/errors.js"
import { isList, own, type Path } from "../model/json.js"
import { redactor } from "../model/secrets.js"
import { quote } from "../model/suggest.js"
import type { Rule } from "../model/terms.js"
import { type Call, denied } from "./Call.js"
import { folded } from "./pin.js"

export interface Finding {
  /** Absent if the lock, or the form of the arguments, is what speaks against the call. */
  readonly rule?: Rule
  readonly refusal: CallDenied
}

export interface Verdict {
  /** The first enforced rule that denies the call. */
  readonly denial: Finding | undefined
  /** The enforced rule that asks for an approval. An operator's goes before a caller's. */
  readonly asks: Rule | undefined
  /** What rules in `audit` mode would have done. */
  readonly audited: ReadonlyArray<Finding>
}

export const approverOf = ({ approver = "caller" }: Rule): Approver => approver

export const isEnforced = ({ mode }: Rule): boolean => mode !== "audit"

const testOf = (condition: string | boolean): ((facts: Facts) => boolean | string) => {
  if (typeof condition === "boolean") return () => condition
  const expression = expressionOf(condition)
  if (typeof expression === "string") return () => expression
  return (facts) => {
    try {
      return expression.test(facts)
    } catch (error) {
      return messageOf(error)
    }
  }
}

/** A number in the path stands for any item of a list. */
const holds = (value: unknown, [key, ...rest]: Path): boolean => {
  if (key === undefined) return value !== undefined
  return typeof key === "number"
    ? isList(value) && value.some((item) => holds(item, rest))
    : holds(own(value, key), rest)
}

const ERROR_CHARS = 200

/** Makes the judge of one tool's calls, whose arguments must have been pinned. */
export const judgeOf = ({ raw, governed }: Staged<Mcp.Tool>): ((call: Call) => Verdict) => {
  const { rules = [], unlocked = [], secrets = [] } = governed ?? {}
  const redact = redactor(secrets)
  const allows = rules.flatMap(({ rule }) => (rule.allow === undefined ? [] : [{ rule, test: testOf(rule.allow) }]))
  const approves = rules
    .flatMap(({ rule, destructive }) => {
      const { approve = false } = rule
      return approve === false ? [] : [{ rule, test: testOf(approve === "destructive" ? destructive : approve) }]
    })
    .toSorted((a, b) => Number(approverOf(b.rule) === "operator") - Number(approverOf(a.rule) === "operator"))

  // A rule reads `path`. A server that matches names in any case would act on `PATH` too.
  const judged = [...allows, ...approves].some(({ rule }) => isEnforced(rule))
  const parameters = judged ? Object.keys(raw.inputSchema.properties ?? {}) : []
  const spellings = new Map(parameters.map((name) => [folded(name), name]))
  const malformed = (call: Call): Finding | undefined => {
    const added = unlocked.find((path) => holds(call.arguments, path))
    if (added) {
      const name = added.filter((key) => typeof key === "string").join(".")
      return {
        refusal: denied(
          call,
          "lock",
          `${quote(call.name)} takes no argument ${quote(name)}, which is not in the lock.`,
        ),
      }
    }
    const slip =
      judged && Object.keys(call.arguments).find((name) => !parameters.includes(name) && spellings.has(folded(name)))
    if (!slip) return undefined
    return {
      refusal: denied(
        call,
        "rule",
        `Write the argument ${quote(slip)} as ${quote(spellings.get(folded(slip)) ?? "")}.`,
      ),
    }
  }

  const findingOf = (call: Call, rule: Rule, outcome: false | string): Finding => {
    const condition = rule.allow === false ? "" : ` It needs ${String(rule.allow)}.`
    const cause = outcome === false ? "" : ` The rule could not be checked: ${redact(outcome).slice(0, ERROR_CHARS)}.`
    const message = rule.message ?? `A rule does not allow this call of ${quote(call.name)}.${condition}`
    return { rule, refusal: denied(call, "rule", message + cause) }
  }

  return (call) => {
    const { agent, tenant, user, target: tool, arguments: args } = call
    const facts = { args, agent, tenant, user, service: call.service.key, tool }
    const audited: Array<Finding> = []
    let denial = malformed(call)
    let asks: Rule | undefined
    for (const { rule, test } of allows) {
      const outcome = test(facts)
      if (outcome === true) continue
      if (isEnforced(rule)) denial ??= findingOf(call, rule, outcome)
      else audited.push(findingOf(call, rule, outcome))
    }
    for (const { rule, test } of approves) {
      if (test(facts) === false) continue
      if (isEnforced(rule)) asks ??= rule
      else audited.push({ rule, refusal: denied(call, "approval", rule.message ?? "The call needs an approval.") })
    }
    return { denial, asks, audited }
  }
}
