// What the terms of a service and of its bindings come to for one tool.
import type * as Mcp from "@modelcontextprotocol/client"
import type { CompiledTerms } from "../config/Desired.js"
import { mergeOverrides, overrideIn } from "../config/rules/mergeOverrides.js"
import { canonicalText, type Path, type PlainObject } from "../model/json.js"
import { type Annotations, isDestructive, type Override, type Rule } from "../model/terms.js"
import { covers, passes } from "./names.js"
import type { VisibleService } from "./VisibleService.js"

export interface AppliedRule {
  readonly rule: Rule
  /** What `approve: "destructive"` goes by. */
  readonly destructive: boolean
}

/** What a call of one tool must satisfy. */
export interface Governed {
  readonly rules: ReadonlyArray<AppliedRule>
  readonly pins: PlainObject
  /** What the pins' variables stand for. */
  readonly secrets: ReadonlyArray<string>
  /** A pin waits for a variable's provider. */
  readonly pending: boolean
  /** The parameters that the server has gained since it was locked. */
  readonly unlocked: ReadonlyArray<Path>
  /** Equal for equal terms. */
  readonly signature: string
}

export interface Admitted {
  readonly override: Override | undefined
  /** Absent if nothing stands in a call's way. */
  readonly governed: Governed | undefined
  readonly deferred: boolean
}

/** The terms that apply to a tool, or nothing if the view does not have it. */
export const admit = (visible: VisibleService, { name, annotations }: Mcp.Tool): Admitted | undefined => {
  const { filter: service } = visible
  if (!passes(visible, service, name)) return undefined
  // Each binding is judged without the others' overrides, so that one more client lifts nothing.
  const hintsUnder = (terms: CompiledTerms): Annotations => ({
    ...annotations,
    ...overrideIn(service, name)?.annotations,
    ...overrideIn(terms, name)?.annotations,
  })
  const isFit = (terms: CompiledTerms): boolean => terms.readOnly !== true || hintsUnder(terms).readOnlyHint === true
  const named = visible.bindings.filter((binding) => passes(visible, binding, name))
  if ([service, ...named].some(({ withheldTools }) => covers(visible, withheldTools, name))) return undefined
  const bindings = named.filter(isFit)
  if (!isFit(service) || bindings.length === 0) return undefined

  const all = [service, ...bindings]
  const override = mergeOverrides(all, name)
  if (typeof override === "string") return undefined
  const hints = { ...annotations, ...override?.annotations }
  if (service.readOnly === true && hints.readOnlyHint !== true) return undefined

  const rules = all.flatMap((terms) =>
    (terms.rules ?? [])
      .filter(({ tools }) => tools === undefined || covers(visible, tools, name))
      .map((rule) => ({ rule, destructive: isDestructive(hintsUnder(terms)) || isDestructive(hints) })),
  )
  const defers = ({ defer = false }: CompiledTerms): boolean =>
    typeof defer === "boolean" ? defer : covers(visible, defer, name)
  const deferred = defers(service) || bindings.every(defers)
  const [pins, unlocked] = [override?.pin ?? {}, visible.unlocked?.get(name) ?? []]
  if (rules.length + Object.keys(pins).length + unlocked.length === 0)
    return { override, governed: undefined, deferred }

  const pending = all.some(({ pendingTools }) => pendingTools?.includes(name))
  const secrets = all.flatMap((terms) => terms.secrets ?? [])
  const signature = canonicalText([rules, pins, unlocked])
  return { override, governed: { rules, pins, secrets, pending, unlocked, signature }, deferred }
}
