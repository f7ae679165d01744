import {
  configError,
  type Desired,
  extensionsOf,
  formatDiagnostic,
  isError,
  keyName,
  plan as planOf,
  quote,
  toolChanges,
  toPromise,
} from "@mcpstore/kernel"
import type { Inspector } from "@mcpstore/sdk/internal"
import { FAILED, UsageError } from "../exit.js"
import { report } from "../output.js"
import { asMarkdown, asText, describePlan, isEmpty, type ShownPlan } from "../review/describePlan.js"
import { diagnosticsOf, type ReviewOptions, withInspector } from "../review/inspector.js"
import { documentsAt } from "../review/revision.js"
import { existingConfig } from "../space.js"

export interface PlanOptions extends ReviewOptions {
  readonly from: string
  readonly markdown?: boolean
  readonly exitCode?: boolean
}

const earlier = async (inspector: Inspector, from: string, config: string): Promise<Desired> => {
  try {
    const documents = await documentsAt(from, config, extensionsOf(inspector.formats()))
    return (await toPromise(inspector.compile(documents))).desired
  } catch (error) {
    const problems = diagnosticsOf(error).map(formatDiagnostic).join("\n")
    throw new UsageError(`The config at ${quote(from)} was never applied, so plan from the last good one:\n${problems}`)
  }
}

const withTools = async (inspector: Inspector, before: Desired, after: Desired): Promise<ShownPlan> => {
  const { services, agents, settings } = planOf(before, after, "text")
  const [old, fresh] = await Promise.all([before, after].map((side) => toPromise(inspector.cached(side))))
  // The cache holds one list for each service, which is the best that is known for the other side too.
  const listings = new Map([...(old ?? []), ...(fresh ?? [])])
  const toolsOf = toolChanges({ desired: before, listings }, { desired: after, listings })
  return {
    services: services.map((change) => ({ ...change, fields: change.fields.map(keyName) })),
    agents: agents.map((change) => ({ ...change, tools: toolsOf(change) })),
    settings: settings.map(keyName),
  }
}

export const plan = (options: PlanOptions): Promise<void> => {
  if (options.json && options.markdown) throw new UsageError("Choose --json or --markdown.")
  const config = existingConfig(options)
  return withInspector(config, options, async (inspector) => {
    const { desired } = await toPromise(inspector.load)
    // An entry with an error stalls, so the plan would promise what does not happen.
    if (desired.diagnostics.some(isError)) throw configError(desired.diagnostics.filter(isError))
    const shown = await withTools(inspector, await earlier(inspector, options.from, config), desired)
    report(options, shown, () => describePlan(shown, options.markdown ? asMarkdown : asText))
    if (options.exitCode && !isEmpty(shown)) process.exitCode = FAILED
  })
}
