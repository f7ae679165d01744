import type * as Mcp from "@modelcontextprotocol/client"
import type { CatalogService } from "../catalog/Catalog.js"
import { messageOf } from "../model/errors.js"
import { canonicalText, identityOf, isPlainObject, sameValue } from "../model/json.js"
import { quote } from "../model/suggest.js"
import type { Intercepted, InterceptorHooks, ToolHook } from "../plugin/Interceptor.js"

export interface Shaper {
  /** Has the catalog pass each tool through the `tool` hooks of the interceptors of these names. */
  readonly follow: (
    names: ReadonlyArray<string>,
    ready: ReadonlyArray<{ readonly name: string; readonly hooks: InterceptorHooks }>,
    sections: ReadonlyMap<string, unknown>,
  ) => void
}

export const makeShaper = (
  catalog: CatalogService,
  tenant: string | undefined,
  warn: (interceptor: string, message: string) => void,
): Shaper => {
  let hooks: ReadonlyArray<readonly [name: string, hook: ToolHook]> = []
  let signature = canonicalText([])

  /** A hook gets a copy, since the tool is shared with other agents. One that fails hides the tool. */
  const apply = (name: string, hook: ToolHook, tool: Mcp.Tool, who: Intercepted): Mcp.Tool | undefined => {
    try {
      const shaped = hook(structuredClone(tool), who)
      if (shaped === undefined) return undefined
      if (typeof shaped.name !== "string" || !isPlainObject(shaped.inputSchema))
        throw new Error("it must give a tool or undefined, and no Promise")
      return sameValue(shaped, tool) ? tool : shaped
    } catch (error) {
      warn(name, `its tool hook failed, so ${quote(tool.name)} is hidden: ${messageOf(error)}`)
      return undefined
    }
  }

  return {
    follow: (names, ready, sections) => {
      // While an interceptor is being reloaded, what it hid stays hidden.
      const hookOf = (name: string): ToolHook | undefined => {
        const found = ready.find((each) => each.name === name)
        return found ? found.hooks.tool : hooks.find(([last]) => last === name)?.[1]
      }
      const current = names.flatMap((name) => {
        const hook = hookOf(name)
        return hook ? [[name, hook] as const] : []
      })
      const next = canonicalText(current.map(([name, hook]) => [identityOf(hook), sections.get(name)]))
      if (next === signature) return
      hooks = current
      signature = next
      const shape = (tool: Mcp.Tool, service: string, agent: string | undefined): Mcp.Tool | undefined =>
        current.reduce<Mcp.Tool | undefined>(
          (shown, [name, hook]) => shown && apply(name, hook, shown, { agent, tenant, service }),
          tool,
        )
      catalog.setShape(current.length > 0 ? shape : undefined)
    },
  }
}
