import * as Schema from "effect/Schema"
import { bindingFields } from "../../model/definition.js"
import { filterOf } from "../../model/filter.js"
import { entriesOf, isList, isPlainObject, type Path, type PlainObject } from "../../model/json.js"
import { didYouMean, nearest, quote } from "../../model/suggest.js"
import { filterFields, RuleSchema, type ToolFilter } from "../../model/terms.js"
import type { Binding, CompiledTerms, DesiredService } from "../Desired.js"
import type { Reporter } from "../Report.js"
import { compileTerms, governingPart, type TermsContext, withoutGoverningPart } from "../rules/compileTerms.js"
import { fieldChecker, globIssues, sentence } from "./fields.js"

export interface ClientContext extends TermsContext {
  readonly services: ReadonlyMap<string, DesiredService>
  /** The services whose absence is reported elsewhere. */
  readonly explained: ReadonlySet<string>
}

const checkBinding = fieldChecker(Schema.Struct({ service: bindingFields.service, ...filterFields }))

/** The keys that hold for every binding of a tool, and those that belong inside them. */
const guardingKeys = ["rules", "overrides", "pin", ...Object.keys(RuleSchema.fields)]

/** Each suggestion compares a name with every other, so they are left out where that would add up. */
export const suggestion = (name: string, among: ReadonlyMap<string, unknown>): string =>
  among.size > 500 ? "" : didYouMean(name, among.keys())

/** A binding that is wrong gives nothing. If it had rules, no other binding may give what those were to guard. */
const whileBroken = (written: PlainObject, filter: ToolFilter): CompiledTerms | undefined =>
  Object.keys(written).some((key) => nearest(key, guardingKeys))
    ? { ...filter, withheldTools: ["*"], includeResources: [], includePrompts: [] }
    : undefined

const bindingOf = (name: string, written: unknown, path: Path, context: ClientContext, report: Reporter): Binding => {
  const { services, explained } = context
  const here: Reporter = {
    error: (at, message) => report.error([...path, ...at], `${quote(name)}: ${message}`),
    warn: (at, message) => report.warn([...path, ...at], `${quote(name)}: ${message}`),
  }
  const withhold = (at: Path, problem: string): void =>
    here.error(at, `${problem} Its tools are withheld until this is fixed.`)
  const bind = (binding: Omit<Binding, "name" | "dropped">): Binding => {
    const { service } = binding
    if (services.has(service)) return { name, ...binding, dropped: false }
    if (!explained.has(service))
      report.warn(
        path,
        `There is no service ${quote(service)}, so that binding is dropped.${suggestion(service, services)}`,
      )
    return { name, ...binding, dropped: true }
  }

  if (typeof written === "string") return bind({ service: written, terms: {} })
  if (!isPlainObject(written)) {
    withhold([], "a binding is a service's name, or a map with a service key.")
    return { name, service: name, dropped: true }
  }
  const { valid, issues, unknown } = checkBinding(withoutGoverningPart(written))
  const governing = compileTerms(governingPart(written), context, here)
  const ofFilter = [...issues, ...globIssues(written)]
  for (const issue of [...ofFilter, ...governing.issues]) withhold(issue.path, sentence(issue))
  for (const key of unknown) withhold([key], `${quote(key)} is unknown.${didYouMean(key, Object.keys(bindingFields))}`)
  const filter = valid && ofFilter.length === 0 ? filterOf(valid) : {}
  if (valid === undefined || ofFilter.length + governing.issues.length + unknown.length > 0)
    return { name, service: valid?.service ?? name, dropped: true, terms: whileBroken(written, filter) }
  return bind({
    service: valid.service,
    ...filter,
    ...governingPart(written),
    terms: { ...filter, ...governing.terms },
  })
}

/** The bindings of one entry of `client_services.json`. */
export const clientOf = (written: unknown, context: ClientContext, report: Reporter): Array<Binding> => {
  if (isPlainObject(written))
    return entriesOf(written).map(([name, binding]) => bindingOf(name, binding, [name], context, report))
  if (!isList(written)) {
    report.error([], "It must be a list of services, or a map of local names.")
    return []
  }
  return written.flatMap((entry, index) => {
    if (typeof entry === "string") return [bindingOf(entry, entry, [index], context, report)]
    report.error([index], 'A list holds only service names. For filters, use a map: { "name": { "service": ... } }.')
    if (!isPlainObject(entry) || typeof entry.service !== "string") return []
    return [{ name: entry.service, service: entry.service, dropped: true, terms: whileBroken(entry, {}) }]
  })
}
