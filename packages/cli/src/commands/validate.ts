import { type Desired, type Diagnostic, isError, isStoreError, nothingDesired, toPromise } from "@mcpstore/kernel"
import { inspect } from "@mcpstore/sdk/internal"
import { USAGE } from "../exit.js"
import { count, report } from "../output.js"
import { printable } from "../printable.js"
import { existingConfig, type GlobalOptions, pluginsOf } from "../space.js"

const compiled = async (options: GlobalOptions): Promise<Desired> => {
  try {
    return (await toPromise(inspect({ config: existingConfig(options), plugins: await pluginsOf(options) }))).desired
  } catch (error) {
    if (isStoreError(error) && error.code === "ConfigError")
      return { ...nothingDesired, diagnostics: error.diagnostics }
    throw error
  }
}

const describe = ({ severity, file, line, column, message }: Diagnostic): string =>
  printable(`${file}:${line}:${column}: ${severity}: ${message}`)

export const validate = async (options: GlobalOptions & { readonly strict?: boolean }): Promise<void> => {
  const { services, agents, diagnostics } = await compiled(options)
  const errors = diagnostics.filter(isError).length
  const ok = options.strict === true ? diagnostics.length === 0 : errors === 0
  const result = {
    ok,
    services: Object.fromEntries(
      [...services].map(([name, { transport, disabled }]) => [name, { transport, disabled }]),
    ),
    agents: Object.fromEntries([...agents].map(([id, { grants }]) => [id, [...grants.keys()]])),
    diagnostics,
  }
  const warnings = count(diagnostics.length - errors, "warning")
  const verdict = ok
    ? `Valid: ${count(services.size, "service")}, ${count(agents.size, "agent")}, ${warnings}.`
    : `Invalid: ${count(errors, "error")}, ${warnings}.`
  report(options, result, () => [...diagnostics.map(describe), verdict].join("\n"))
  if (!ok) process.exitCode = USAGE
}
