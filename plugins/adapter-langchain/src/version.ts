import { createRequire } from "node:module"
import { PluginError } from "@mcpstore/plugin"

/** The first release that lets middleware add a tool. Older ones throw at the first step of a run. */
const LOWEST = "1.2.39"

/** Nothing where the package cannot be found, as in a bundle. */
const installedVersion = (): string | undefined => {
  try {
    const manifest: { readonly version?: string } = createRequire(import.meta.url)("langchain/package.json")
    return manifest.version
  } catch {
    return undefined
  }
}

export const requireDynamicTools = (): void => {
  const version = installedVersion()
  if (version === undefined || version.localeCompare(LOWEST, "en", { numeric: true }) >= 0) return
  throw new PluginError({
    message: `middleware() needs langchain ${LOWEST} or later, and ${version} is installed. Run \`npm install langchain@1 @langchain/core@1\`, or pass listTools() as the agent's tools.`,
  })
}
