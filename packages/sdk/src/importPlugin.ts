import { createRequire } from "node:module"
import { join } from "node:path"
import { pathToFileURL } from "node:url"
import type { ImportPlugin, Plugin } from "@mcpstore/kernel"
import * as Layer from "effect/Layer"

const isPlugin = (value: unknown): value is Plugin<unknown> => Layer.isLayer(value)

/** Loads a package or file from the config's folder. Its default export is a plugin, or makes one from options. */
export const importPlugin: ImportPlugin = async (specifier, options, baseDir) => {
  const path = createRequire(join(baseDir, "mcp.json")).resolve(specifier)
  const { default: exported }: { default?: unknown } = await import(pathToFileURL(path).href)
  const plugin: unknown = typeof exported === "function" ? await exported(options) : exported
  if (isPlugin(plugin)) return plugin
  throw new Error("its default export is neither a plugin nor a function that returns one")
}
