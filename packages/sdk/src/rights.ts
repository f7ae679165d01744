// Explains an agent's view by the lines of the config, for the CLI and the dashboard.
import {
  anyOf,
  type CompiledTerms,
  covers,
  type Drift,
  type GrantedService,
  type Loaded,
  type Path,
  passes,
  type Place,
  type PlacedRule,
  type Rights,
  type Rule,
  ruleIndex,
  type Tool,
  toolsOf,
  type View,
  type VisibleService,
  type WithheldTool,
  writtenTerms,
} from "@mcpstore/kernel"

/** Tokenizers differ, and JSON schemas in English come to about this in those of the large providers. */
const CHARS_PER_TOKEN = 4

export const tokensOf = ({
  name,
  description,
  inputSchema,
}: Pick<Tool, "name" | "description" | "inputSchema">): number =>
  Math.ceil(JSON.stringify({ name, description, inputSchema }).length / CHARS_PER_TOKEN)

/** Finds the lines of one service's terms in a view. */
export const placesOf = ({ documents, desired }: Loaded, visible: VisibleService) => {
  const all = [visible.filter, ...visible.bindings]
  const written = writtenTerms(documents, desired, (terms, key) => key === visible.key && all.includes(terms))
  const placeOf = (terms: CompiledTerms | undefined, path: Path): Place | undefined => {
    const found = written.find((each) => each.terms === terms)
    return found && { file: found.document.file, line: found.document.locate([...found.path, ...path]).line }
  }
  const rules = new Map(
    written.flatMap((each) =>
      (each.terms.rules ?? []).flatMap((rule): Array<[Rule, PlacedRule]> => {
        const source = placeOf(each.terms, ["rules", ruleIndex(each, rule)])
        return source ? [[rule, { ...rule, source }]] : []
      }),
    ),
  )
  return { placeOf, rules }
}

/** Why the view lacks a tool that the server has. */
const whyWithheld = (visible: VisibleService, tool: string): [reason: string, terms?: CompiledTerms, key?: string] => {
  const { filter, bindings } = visible
  if (visible.withheld) return ["the service's definition has an error, or it is not in the lock", filter]
  const closed = passes(visible, filter, tool)
    ? bindings.every((each) => !passes(visible, each, tool)) && bindings[0]
    : filter
  if (closed && !anyOf(closed.includeTools ?? ["*"])(tool)) return ["it is not in includeTools", closed, "includeTools"]
  if (closed) return ["it is in excludeTools", closed, "excludeTools"]
  const named = [filter, ...bindings.filter((each) => passes(visible, each, tool))]
  const broken = named.find(({ withheldTools }) => covers(visible, withheldTools, tool))
  if (broken) return ["a rule or override for it has an error", broken]
  const readOnly = named.find((each) => each.readOnly === true)
  const hinted = visible.listing?.tools.find(({ name }) => name === tool)?.annotations?.readOnlyHint === true
  if (readOnly && !hinted) return ["it is not read-only", readOnly, "readOnly"]
  const overriding = named.filter(({ overrides = {} }) => Object.hasOwn(overrides, tool))
  return overriding.length > 1 || !visible.shaping
    ? ["its overrides disagree, or make it other than read-only", overriding.at(-1), "overrides"]
    : ["an interceptor hides it"]
}

const serviceRights = (
  loaded: Loaded,
  view: View,
  id: string,
  visible: VisibleService,
  drift?: Drift,
): GrantedService => {
  const { placeOf, rules } = placesOf(loaded, visible)
  const [staged, order] = [toolsOf(visible), [...rules.keys()]]
  const offered = new Set(visible.listing?.tools.map(({ name }) => name))
  const filtered = [...offered]
    .filter((name) => !staged.has(name))
    .map((originalName): WithheldTool => {
      const [reason, terms, key] = whyWithheld(visible, originalName)
      const source = placeOf(terms, key === undefined ? [] : [key])
      return { originalName, reason, ...(source && { source }) }
    })
  const held = (["added", "changed"] as const).flatMap((how) =>
    (drift?.[how] ?? [])
      .filter((name) => !offered.has(name))
      .map((originalName) => ({
        originalName,
        reason: how === "added" ? "it is not in the lock" : "it differs from the lock",
      })),
  )
  const tools = view.tools().flatMap((tool) => {
    const { name, originalName, service } = tool
    const { governed, deferred = false } = staged.get(originalName) ?? {}
    if (service !== visible.name) return []
    const applied = (governed?.rules ?? []).map(({ rule }) => order.indexOf(rule))
    return [
      {
        name,
        originalName,
        deferred,
        pinned: Object.keys(governed?.pins ?? {}),
        rules: applied,
        tokens: tokensOf(tool),
      },
    ]
  })
  return {
    name: visible.name,
    service: visible.key,
    clients: loaded.desired.agents.get(id)?.grants.get(visible.name)?.clients ?? [],
    listed: visible.listed && visible.listing !== undefined,
    tools,
    withheld: [...filtered, ...held],
    rules: [...rules.values()],
  }
}

export const rightsOf = (
  loaded: Loaded,
  view: View,
  id: string,
  driftOf: (service: string) => Drift | undefined = () => undefined,
): Rights => {
  const services = [...view.services.values()].map((each) => serviceRights(loaded, view, id, each, driftOf(each.key)))
  const listed = services.flatMap(({ tools }) => tools).filter(({ deferred }) => !deferred)
  const tokens = listed.reduce((sum, tool) => sum + tool.tokens, 0)
  return { id, clients: loaded.desired.agents.get(id)?.clients ?? [], services, tokens }
}
