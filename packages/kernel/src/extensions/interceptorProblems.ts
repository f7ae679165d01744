import type { Settings } from "../config/Desired.js"
import type { ParsedDocument } from "../config/parse.js"
import { reportInto } from "../config/Report.js"
import type { Diagnostic } from "../model/diagnostic.js"
import { didYouMean, quote } from "../model/suggest.js"
import type { RegistryService } from "../plugin/Registry.js"

/** Where `mcpstore.interceptors` and the interceptors that are loaded disagree. */
export const interceptorProblems = (
  main: ParsedDocument,
  settings: Settings,
  registry: RegistryService,
): Array<Diagnostic> => {
  const problems: Array<Diagnostic> = []
  const report = reportInto(problems, main, ["mcpstore"])
  const loaded = registry.list().filter(({ kind }) => kind === "interceptor")
  const names = loaded.map(({ name }) => name)
  for (const [index, name] of settings.interceptors.entries()) {
    if (names.includes(name)) continue
    const advice = didYouMean(name, names) || " Add its plugin to mcpstore.plugins."
    report.error(
      ["interceptors", index],
      `No call is made while the interceptor ${quote(name)} is not loaded.${advice}`,
    )
  }
  for (const { name, origin } of loaded) {
    if (origin === "code" || settings.interceptors.includes(name) || settings.interceptorsProblem) continue
    const index = settings.plugins.find(({ specifier }) => specifier === origin)?.index
    const message = `The interceptor ${quote(name)} from ${origin} does not run. Add it to mcpstore.interceptors.`
    report.error(index === undefined ? [] : ["plugins", index], message)
  }
  return problems
}
