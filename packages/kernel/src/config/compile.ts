import * as Effect from "effect/Effect"
import type { Diagnostic } from "../model/diagnostic.js"
import { type ConfigError, configError } from "../model/errors.js"
import { entriesOf } from "../model/json.js"
import { quote } from "../model/suggest.js"
import { compileAccess } from "./compileAccess.js"
import { compileService } from "./compileService.js"
import { compileSettings } from "./compileSettings.js"
import type { Desired, DesiredService } from "./Desired.js"
import { findServers } from "./dialects.js"
import type { Environment } from "./Environment.js"
import { type ParsedDocuments, revisionOf } from "./parse.js"
import { reportInto } from "./Report.js"
import { readInput } from "./variables.js"

const inCode = { file: "services option", locate: () => ({ line: 1, column: 1 }) }

/** Works out what the documents ask for. It fails only if the main one is no config at all; the rest are diagnostics. */
export const compile = (documents: ParsedDocuments, environment: Environment): Effect.Effect<Desired, ConfigError> =>
  Effect.suspend(() => {
    const diagnostics: Array<Diagnostic> = []
    const report = reportInto(diagnostics, documents.main)
    const entries = findServers(documents.main, report)
    if (entries === undefined) return Effect.fail(configError(diagnostics))
    if (documents.main.text === undefined) report.warn([], "The file does not exist yet. The first write creates it.")

    const inputs = new Map<string, string | undefined>()
    const readFile = (path: string): string | undefined => {
      if (!inputs.has(path)) inputs.set(path, readInput(path))
      return inputs.get(path)
    }
    const context = { ...environment, readFile, offline: environment.offline === true }

    const services = new Map<string, DesiredService>()
    for (const [name, entry] of entriesOf(environment.declared)) {
      const at = reportInto(diagnostics, inCode).at([], `Service ${quote(name)}`)
      services.set(name, compileService(name, entry, { ...context, declared: true, untrusted: undefined }, at))
    }
    for (const { name, entry, path } of entries) {
      const at = report.at(path, `Service ${quote(name)}`)
      if (services.has(name)) at.warn([], "The program declares a service of this name, so this entry is ignored.")
      else
        services.set(
          name,
          compileService(name, entry, { ...context, declared: false, untrusted: context.untrusted }, at),
        )
    }

    const trusted = environment.untrusted === undefined
    const settings = compileSettings(documents.main.value.mcpstore, { ...context, trusted }, report.at(["mcpstore"]))
    const access = compileAccess({ clients: documents.clients.value, agents: documents.agents.value }, services, {
      clients: reportInto(diagnostics, documents.clients),
      agents: reportInto(diagnostics, documents.agents),
    })
    const { baseDir } = environment
    return Effect.succeed({
      revision: revisionOf(documents),
      baseDir,
      services,
      settings,
      ...access,
      diagnostics,
      inputs,
    })
  })
