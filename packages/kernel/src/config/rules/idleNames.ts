// The names in filters, rules and overrides that match nothing which a server offers.
import type * as Mcp from "@modelcontextprotocol/client"
import type { Diagnostic } from "../../model/diagnostic.js"
import { anyOf } from "../../model/filter.js"
import { isList, own, type Path, sameValue } from "../../model/json.js"
import type { Listing } from "../../model/mcp.js"
import { didYouMean, quote } from "../../model/suggest.js"
import type { Rule } from "../../model/terms.js"
import type { CompiledTerms, Desired } from "../Desired.js"
import type { ParsedDocuments } from "../parse.js"
import { reportInto, type Reporter } from "../Report.js"
import { expressionIn, expressionOf } from "./loadCel.js"
import { writtenTerms, type WrittenTerms } from "./writtenTerms.js"

type Offered = Pick<Listing, "tools" | "prompts">

const lists = [
  ["includeTools", "tools", "warn"],
  ["excludeTools", "tools", "error"],
  ["defer", "tools", "warn"],
  ["includePrompts", "prompts", "warn"],
  ["excludePrompts", "prompts", "error"],
] as const

const namesAny = (terms: CompiledTerms): boolean =>
  terms.rules !== undefined || terms.overrides !== undefined || lists.some(([key]) => isList(terms[key]))

const matching = <Item extends { readonly name: string }>(globs: ReadonlyArray<string>, items: ReadonlyArray<Item>) => {
  const matches = anyOf(globs)
  return items.filter(({ name }) => matches(name))
}

/** Nothing if the tool may take arguments that it does not name. */
const parametersOf = ({ inputSchema: schema }: Mcp.Tool): Array<string> | undefined => {
  const open = ["additionalProperties", "patternProperties", "allOf", "anyOf", "oneOf", "$ref"].some((key) =>
    own(schema, key),
  )
  return open || schema.properties === undefined ? undefined : Object.keys(schema.properties)
}

/** A rule that is wrong is left out of the terms, so its place in the list is looked for. */
export const ruleIndex = ({ written }: Pick<WrittenTerms, "written">, rule: Rule): number => {
  const rules = own(written, "rules")
  return isList(rules)
    ? Math.max(
        0,
        rules.findIndex((each) => sameValue(each, rule)),
      )
    : 0
}

const check = (place: WrittenTerms, offered: Offered, prefixes: ReadonlyArray<string>, report: Reporter): void => {
  const { terms } = place
  const checkName = (path: Path, glob: string, kind: keyof Offered, severity: keyof Reporter): void => {
    const items: ReadonlyArray<{ readonly name: string }> = offered[kind]
    if (glob === "*" || matching([glob], items).length > 0) return
    const bare = prefixes
      .flatMap((prefix) => (glob.startsWith(prefix) && glob !== prefix ? [glob.slice(prefix.length)] : []))
      .find((rest) => matching([rest], items).length > 0)
    const names = items.map(({ name }) => name)
    const advice = bare === undefined ? didYouMean(glob, names) : ` Write the server's own name, ${quote(bare)}.`
    report[severity](path, `${path[0]}: ${quote(glob)} matches no ${kind.slice(0, -1)} of the server.${advice}`)
  }
  const checkArgument = (path: Path, name: string, tools: ReadonlyArray<Mcp.Tool>): void => {
    const each = tools.map(parametersOf)
    const known = each.flatMap((names) => names ?? [])
    if (tools.length === 0 || each.includes(undefined) || known.includes(name)) return
    const whose = tools.length === 1 ? `${quote(tools[0]?.name ?? "")} has no` : "none of its tools has a"
    report.error(path, `${path[0]}: ${whose} parameter ${quote(name)}.${didYouMean(name, known)}`)
  }

  for (const [key, kind, severity] of lists) {
    const globs = terms[key]
    if (typeof globs === "object") globs.forEach((glob, index) => checkName([key, index], glob, kind, severity))
  }
  for (const [name, { pin = {} }] of Object.entries(terms.overrides ?? {})) {
    checkName(["overrides", name], name, "tools", "error")
    const tools = offered.tools.filter((tool) => tool.name === name)
    for (const pinned of Object.keys(pin)) checkArgument(["overrides", name, "pin", pinned], pinned, tools)
  }
  for (const rule of terms.rules ?? []) {
    const path = ["rules", ruleIndex(place, rule)]
    rule.tools?.forEach((glob, index) => checkName([...path, "tools", index], glob, "tools", "error"))
    for (const key of ["allow", "approve"] as const) {
      const text = expressionIn(rule, key)
      const expression = text === undefined ? "" : expressionOf(text)
      for (const name of typeof expression === "string" ? [] : expression.argumentNames)
        checkArgument([...path, key], name, matching(rule.tools ?? ["*"], offered.tools))
    }
  }
}

/** A name that restricts nothing is an error, and one that only grants nothing a warning. */
export const idleNames = (
  documents: ParsedDocuments,
  desired: Pick<Desired, "services" | "clients">,
  offeredBy: (service: string) => Offered | undefined,
): Array<Diagnostic> => {
  const diagnostics: Array<Diagnostic> = []
  for (const place of writtenTerms(documents, desired, (terms, key) => namesAny(terms) && !!offeredBy(key))) {
    const { service, local, document, path, label } = place
    const prefixes = [desired.services.get(service)?.policy.prefix, local, service].flatMap((name) =>
      name ? [`${name}_`] : [],
    )
    const offered = offeredBy(service)
    if (offered) check(place, offered, prefixes, reportInto(diagnostics, document, path, `${label}: `))
  }
  return diagnostics
}
