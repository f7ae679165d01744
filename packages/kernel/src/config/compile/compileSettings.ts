import { check } from "../../model/check.js"
import { reservedAgentIds } from "../../model/definition.js"
import { entriesOf, isList, isPlainObject, type PlainObject } from "../../model/json.js"
import { Positive } from "../../model/key.js"
import { toMillis } from "../../model/limits.js"
import { driftModes } from "../../model/lock.js"
import { redactor } from "../../model/secrets.js"
import {
  DEFAULT_APPROVAL_SECONDS,
  defaultToolNameLength,
  type Monitoring,
  monitoringFields,
  MonitoringSchema,
  type Oidc,
  OidcSchema,
  type Token,
  TokenSchema,
  ToolNameLength,
} from "../../model/settings.js"
import { didYouMean, nearest, quote } from "../../model/suggest.js"
import type { PluginRequest, Settings } from "../Desired.js"
import type { Environment } from "../Environment.js"
import { fieldChecker, keyName, sentence } from "./fields.js"
import { secretsIn } from "../secrets/masking.js"
import type { Report } from "../Report.js"
import { expand, type Expansion, isAllowedUnset, type VariableSource } from "../secrets/variables.js"

export interface SettingsContext extends VariableSource, Pick<Environment, "monitors" | "interceptors"> {
  readonly offline: boolean
  readonly trusted: boolean
}

const ownKeys: ReadonlyArray<string> = [
  "monitoring",
  "maxToolNameLength",
  "tokens",
  "oidc",
  "plugins",
  "interceptors",
  "approvalSeconds",
  "onDrift",
  "requireLock",
]

/** The plugins that may have a section under `mcpstore`. */
const configurable = ({ monitors, interceptors = [] }: SettingsContext) => [...monitors, ...interceptors]

const checkMonitoring = fieldChecker(MonitoringSchema)

const camelCase = (key: string): string => key.replace(/_([a-z])/g, (_, letter: string) => letter.toUpperCase())

/** The valid keys of a `monitoring` map. The others keep their defaults. */
export const compileMonitoring = (written: unknown, report: Report): Partial<Monitoring> => {
  if (written === undefined) return {}
  if (!isPlainObject(written)) {
    report.error([], "It must be a map.")
    return {}
  }
  const spelled = new Map(Object.keys(written).map((key) => [camelCase(key), key]))
  const { valid, issues, unknown } = checkMonitoring(
    Object.fromEntries(entriesOf(written).map(([key, value]) => [camelCase(key), value])),
  )
  for (const issue of issues) report.error([spelled.get(String(issue.path[0])) ?? ""], sentence(issue))
  for (const key of unknown) {
    const advice = didYouMean(key, Object.keys(monitoringFields))
    report.warn([spelled.get(key) ?? key], `The key ${quote(key)} is unknown and ignored.${advice}`)
  }
  return valid ?? {}
}

/** Resolves one entry's variables. Gives nothing, and reports why, if one is missing. */
type Resolve = (value: unknown, report: Report) => Expansion | undefined

const listAt = (written: unknown, report: Report): ReadonlyArray<unknown> => {
  if (written !== undefined && !isList(written)) report.error([], "It must be a list.")
  return isList(written) ? written : []
}

const tokenOf = (written: unknown, resolve: Resolve, report: Report): Array<Token> => {
  const resolved = resolve(written, report)
  if (resolved === undefined) return []
  const { value: token, issues } = check(TokenSchema, resolved.value)
  for (const issue of issues ?? []) report.error(issue.path, sentence(issue))
  if (token === undefined) return []
  if ((token.agent === undefined) === (token.role === undefined)) report.error([], "It needs either agent or role.")
  else if (reservedAgentIds.has(token.agent ?? "")) report.error(["agent"], "That id is reserved.")
  else if (token.secret.trim() === "") report.warn(["secret"], "Its secret is empty, so it admits nobody.")
  else return [token]
  return []
}

/** With any slip, nobody signs in: a misspelt `agents` would otherwise make each value of the claim an agent's id. */
const oidcOf = (written: unknown, resolve: Resolve, report: Report): Oidc | undefined => {
  const resolved = written === undefined ? undefined : resolve(written, report)
  if (!resolved) return undefined
  const { value, issues = [] } = check(OidcSchema, resolved.value)
  const unknown = entriesOf(resolved.value).filter(([name]) => !Object.hasOwn(OidcSchema.fields, name))
  for (const issue of issues) report.error(issue.path, sentence(issue))
  for (const [name] of unknown)
    report.error([name], `${quote(keyName(name))} is unknown.${didYouMean(name, Object.keys(OidcSchema.fields))}`)
  return unknown.length === 0 ? value : undefined
}

const pluginOf = (written: unknown, index: number, resolve: Resolve, report: Report): Array<PluginRequest> => {
  const [specifier, options, ...extra] = isList(written) ? written : [written]
  if (typeof specifier !== "string" || specifier === "" || extra.length > 0) {
    {
      report.error([], 'A plugin is "name" or ["name", { options }].')
      return []
    }
  }
  const resolved = resolve(options, report.at([1]))
  return resolved ? [{ specifier, options: resolved.value, index }] : []
}

/** A list that is wrong or misspelt must not let calls pass unchecked. */
const interceptorsOf = (
  written: PlainObject,
  context: SettingsContext,
  report: Report,
): Pick<Settings, "interceptors" | "interceptorsProblem"> => {
  const { interceptors: names = [] } = written
  const isSection = (key: string): boolean => configurable(context).some(({ name }) => name === key)
  const slip = Object.keys(written).find(
    (key) => key !== "interceptors" && nearest(key, ["interceptors"]) && !isSection(key),
  )
  if (slip === undefined && isList(names) && names.every((name) => typeof name === "string"))
    return { interceptors: names }
  const problem =
    slip === undefined
      ? "mcpstore.interceptors is not a list of names"
      : `mcpstore.${slip} is a misspelling of interceptors`
  report.error([slip ?? "interceptors"], `No call is made while ${problem}.`)
  return { interceptors: [], interceptorsProblem: problem }
}

/** A setting of the lock that is wrong or misspelt takes its strictest value. */
const lockingOf = (written: PlainObject, report: Report): Pick<Settings, "onDrift" | "requireLock"> => {
  const strictly = <A>(key: string, values: ReadonlyArray<A>, usual: A, strictest: A): A => {
    const spelt = Object.keys(written).find((each) => nearest(each, [key]))
    const found = spelt === key ? values.find((value) => value === written[key]) : undefined
    if (spelt === undefined || found !== undefined) return found ?? usual
    report.error(
      [spelt],
      `Write mcpstore.${key} as ${values.join(" or ")}. Until then it counts as ${String(strictest)}.`,
    )
    return strictest
  }
  return {
    onDrift: strictly("onDrift", driftModes, "hold", "block"),
    requireLock: strictly("requireLock", [true, false], false, true),
  }
}

const sectionsOf = (written: PlainObject, context: SettingsContext, resolve: Resolve, report: Report) => {
  const schemas = new Map(
    configurable(context).flatMap(({ name, settings }) => (settings ? [[name, settings] as const] : [])),
  )
  const sections = new Map<string, unknown>()
  for (const [key, value] of entriesOf(written).filter(([name]) => !ownKeys.includes(name))) {
    const schema = schemas.get(key)
    if (schema === undefined) {
      const advice = didYouMean(key, [...ownKeys, ...schemas.keys()])
      report.warn([key], `The key mcpstore.${keyName(key)} is unknown and ignored.${advice}`)
      continue
    }
    const at = report.at([key], `mcpstore.${key}`)
    const resolved = resolve(value, at)
    const checked = resolved && check(schema, resolved.value)
    // A plugin's schema may quote what it refuses.
    const redact = redactor([...(resolved?.secrets ?? []), ...secretsIn({ [key]: value })])
    for (const issue of checked?.issues ?? []) at.error(issue.path, redact(sentence(issue)))
    if (checked && checked.issues === undefined) sections.set(key, checked.value)
  }
  return sections
}

/** Checks the `mcpstore` key. Each part that is wrong is left out, and the rest apply. */
export const compileSettings = (section: unknown, context: SettingsContext, report: Report): Settings => {
  if (section !== undefined && !isPlainObject(section)) report.error([], "mcpstore must be a map.")
  const whole = isPlainObject(section) ? section : {}
  const written = context.trusted ? whole : { monitoring: whole.monitoring }

  const secrets: Array<string> = []
  const resolve: Resolve = (value, at) => {
    const expansion = expand(value, context)
    secrets.push(...expansion.secrets)
    for (const issue of expansion.unresolved.filter((each) => !each.pending && !isAllowedUnset(each, context)))
      at[context.offline ? "warn" : "error"](issue.path, sentence(issue))
    return expansion.unresolved.length === 0 ? expansion : undefined
  }
  const part = (key: string): Report => report.at([key], `mcpstore.${key}`)

  const length = check(ToolNameLength, written.maxToolNameLength ?? defaultToolNameLength)
  for (const issue of length.issues ?? []) part("maxToolNameLength").error([], sentence(issue))
  const approval = check(Positive, written.approvalSeconds ?? DEFAULT_APPROVAL_SECONDS)
  for (const issue of approval.issues ?? []) part("approvalSeconds").error([], sentence(issue))
  const tokens = listAt(written.tokens, part("tokens")).flatMap((token, index) =>
    tokenOf(token, resolve, part("tokens").at([index])),
  )
  const plugins = listAt(written.plugins, part("plugins")).flatMap((plugin, index) =>
    pluginOf(plugin, index, resolve, part("plugins").at([index])),
  )
  return {
    monitoring: compileMonitoring(written.monitoring, part("monitoring")),
    maxToolNameLength: length.value ?? defaultToolNameLength,
    tokens,
    oidc: oidcOf(written.oidc, resolve, part("oidc")),
    plugins,
    ...interceptorsOf(written, context, report),
    ...lockingOf(written, report),
    approvalMs: toMillis(approval.value ?? DEFAULT_APPROVAL_SECONDS),
    sections: sectionsOf(written, context, resolve, report),
    secrets: [...secrets, ...secretsIn(written), ...tokens.map(({ secret }) => secret)],
    written,
  }
}
