import { existsSync, statSync } from "node:fs"
import { isAbsolute, join, resolve } from "node:path"
import { fileURLToPath, pathToFileURL } from "node:url"
import { buildPlugin, codeOf, type ImportPlugin, inOrder, isList, messageOf, type Plugin } from "@mcpstore/kernel"
import * as Layer from "effect/Layer"

const isPlugin = (value: unknown): value is Plugin<unknown> => Layer.isLayer(value)

const isPath = (specifier: string): boolean => isAbsolute(specifier) || /^\.\.?([/\\]|$)/.test(specifier)

const findPackage = async (specifier: string, baseDir: string): Promise<string> => {
  if (URL.canParse(specifier)) throw new Error("it is a URL. Name an installed package, or a file as ./path")
  const { moduleResolve } = await import("import-meta-resolve")
  const from = (parent: URL): string => fileURLToPath(moduleResolve(specifier, parent))
  try {
    return from(pathToFileURL(join(baseDir, "/")))
  } catch (error) {
    if (codeOf(error) !== "ERR_MODULE_NOT_FOUND" || (error instanceof Error && "url" in error)) throw error
    // Our own entry points are there wherever we are installed.
    if (specifier.startsWith("mcpstore/")) return from(new URL(import.meta.url))
    if (existsSync(join(baseDir, specifier))) throw new Error(`no such package is installed. Write ./${specifier}`)
    throw new Error(`it is not installed. Run npm install for it in ${baseDir}`)
  }
}

/** When each file had last been changed as it was first imported. */
const firstSeen = new Map<string, number>()

/** Node keeps a module, or its failure, by its address. So a file that has changed gets a new one. */
const addressOf = (path: string): string => {
  const stats = statSync(path, { throwIfNoEntry: false })
  if (!stats) throw new Error(`${path} does not exist`)
  if (stats.isDirectory()) throw new Error(`${path} is a folder. Name its entry file, or install it as a package`)
  if (!firstSeen.has(path)) firstSeen.set(path, stats.ctimeMs)
  return pathToFileURL(path).href + (firstSeen.get(path) === stats.ctimeMs ? "" : `?changed=${stats.ctimeMs}`)
}

const explain = (error: unknown): never => {
  if (codeOf(error) !== "ERR_MODULE_NOT_FOUND") throw error
  throw new Error(`${messageOf(error)}. Install what it imports beside it, and restart`, { cause: error })
}

/** Loads a package or file from the config's folder. Its default export is a plugin, or makes one from options. */
export const importPlugin: ImportPlugin = async (specifier, options, baseDir) => {
  const path = isPath(specifier) ? resolve(baseDir, specifier) : await findPackage(specifier, baseDir)
  const { default: exported }: { default?: unknown } = await import(addressOf(path)).catch(explain)
  const made: unknown = typeof exported === "function" ? await exported(options) : exported
  const plugins = isList(made) ? made : [made]
  if (!plugins.every(isPlugin)) {
    throw new Error(
      "its default export is neither a plugin nor a function that returns one. " +
        "Make it with defineTransport, defineFormat, defineMonitor or defineAdapter from mcpstore/plugin",
    )
  }
  if (typeof exported !== "function" && Object.keys(options ?? {}).length > 0) throw new Error("it takes no options")
  return inOrder(plugins)
}

/** The plugin that a command line names. It is imported when a store builds it. */
export const namedPlugin = (specifier: string, baseDir: string): Plugin =>
  Layer.effectContext(buildPlugin(specifier, () => importPlugin(specifier, undefined, baseDir)))
