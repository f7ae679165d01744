import type { AgentChange, Plan, ServiceChange, ToolChange } from "@mcpstore/kernel"
import colors from "picocolors"
import { count } from "../output.js"
import { printable } from "../printable.js"

export interface ShownPlan extends Plan {
  readonly agents: ReadonlyArray<AgentChange & { readonly tools?: ToolChange }>
}

/** How the parts of a plan are written. `name` makes a user's name safe to show. */
interface Style {
  readonly name: (name: string) => string
  readonly heading: (title: string) => string
  readonly item: (sign: Sign, text: string, depth: number) => string
  readonly summary: (text: string) => string
}

type Sign = "+" | "-" | "~" | "±" | " "

const paints = { "+": colors.green, "-": colors.red, "~": colors.yellow, "±": colors.yellow, " ": String }
const signs: Record<ServiceChange["action"], Sign> = { start: "+", replace: "±", update: "~", stop: "-" }

/** Agents with one and the same change are named together, and past this many only counted. */
const NAMED_AGENTS = 20

const oneLine = (name: string): string =>
  printable(name).replace(
    /[\t\r\n\p{Bidi_Control}]/gu,
    (each) => `\\u${each.charCodeAt(0).toString(16).padStart(4, "0")}`,
  )

export const asText: Style = {
  name: oneLine,
  heading: colors.bold,
  item: (sign, text, depth) => "  ".repeat(depth) + (sign === " " ? text : `${paints[sign](sign)} ${text}`),
  summary: String,
}

export const asMarkdown: Style = {
  name: (name) => {
    const longest = (name.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0)
    const [fence, pad] = ["`".repeat(longest + 1), longest > 0 ? " " : ""]
    return fence + pad + oneLine(name) + pad + fence
  },
  heading: (title) => `### ${title}\n`,
  item: (_, text, depth) => `${"  ".repeat(depth - 1)}- ${text}`,
  summary: (text) => `**${text}**`,
}

export const isEmpty = ({ services, agents, settings }: Plan): boolean =>
  services.length + agents.length + settings.length === 0

const agentLines = (agents: ShownPlan["agents"], { name, item }: Style): Array<string> => {
  const groups = new Map<string, { readonly ids: Array<string>; readonly change: ShownPlan["agents"][number] }>()
  for (const change of agents) {
    const key = JSON.stringify({ ...change, id: undefined })
    const group = groups.get(key) ?? { ids: [], change }
    groups.set(key, group)
    group.ids.push(change.id)
  }
  const line = (sign: Sign, label: string, names: ReadonlyArray<string> = []): Array<string> =>
    names.length === 0 ? [] : [item(sign, `${label} ${names.map(name).join(", ")}`, 2)]
  return [...groups.values()].flatMap(({ ids, change: { gains, loses, filters, tools } }) => {
    const more = ids.length > NAMED_AGENTS ? ` and ${ids.length - NAMED_AGENTS} more` : ""
    return [
      item(" ", ids.slice(0, NAMED_AGENTS).map(name).join(", ") + more, 1),
      ...line("+", "gains", gains),
      ...line("-", "loses", loses),
      ...line("~", "has other filters on", filters),
      ...line("+", "gains the tools", tools?.gains),
      ...line("-", "loses the tools", tools?.loses),
      ...line(" ", "no tools are cached for", tools?.unknown),
    ]
  })
}

export const describePlan = (plan: ShownPlan, style: Style): string => {
  if (isEmpty(plan)) return style.summary("No changes.")
  const { name, item } = style
  const services = plan.services.map((change) => {
    const fields = change.fields.length === 0 ? "" : ` (${change.fields.map(name).join(", ")})`
    return item(signs[change.action], `${change.action} ${name(change.name)}${fields}`, 1)
  })
  const sections = [
    ["Services", services],
    ["Agents", agentLines(plan.agents, style)],
    ["Settings", plan.settings.map((key) => item("~", name(key), 1))],
  ] as const
  const totals = Object.keys(signs).map(
    (action) => `${plan.services.filter((change) => change.action === action).length} to ${action}`,
  )
  const others = `${count(plan.agents.length, "agent")} and ${count(plan.settings.length, "setting")} changed`
  return [
    ...sections.flatMap(([title, lines]) => (lines.length === 0 ? [] : [[style.heading(title), ...lines].join("\n")])),
    style.summary(`Plan: ${totals.join(", ")}; ${others}.`),
  ].join("\n\n")
}
