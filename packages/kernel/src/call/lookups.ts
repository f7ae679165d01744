// The ways in which a caller names something in its view.
import { type Directory, type DirectoryEntry, unresolved } from "../catalog/Directory.js"
import { toolsOf } from "../catalog/stages.js"
import { resourceOwner, type View } from "../catalog/View.js"
import type { VisibleService } from "../catalog/VisibleService.js"
import { type AmbiguousTool, ToolNotFound } from "../model/errors.js"
import { quote } from "../model/suggest.js"
import type { Callee } from "./Call.js"

export interface Found extends Callee {
  /** The server's own name for it. */
  readonly target: string
  /** A service that has not listed yet could still claim the name. */
  readonly tentative?: boolean
}

export interface Lookup {
  readonly name: string
  readonly find: (view: View) => Found | undefined
  /** Its name in a service, if it would be that one's once the service has listed. */
  readonly targetIn: (service: VisibleService) => string | undefined
  readonly failure: (view: View) => ToolNotFound | AmbiguousTool
}

/** A tool by the names that outlive any connection: the local service name and the server's own tool name. */
export interface ToolAddress {
  readonly name: string
  readonly service: string
  readonly originalName: string
}

const withoutPrefix = (name: string, { prefix }: VisibleService): string | undefined => {
  const listed = prefix.replace(/[^\w-]/gu, "_")
  return prefix !== "" && name.startsWith(listed) ? name.slice(listed.length) : undefined
}

const soleEntry = <Raw>(directory: Directory<Raw>, name: string): DirectoryEntry<Raw> | undefined => {
  const entries = directory.find(name)
  return entries.length === 1 ? entries[0] : undefined
}

/** By its listed name, or by a server's own name for it if that is unique in the view. */
export const toolNamed = (name: string): Lookup => ({
  name,
  find: (view) => {
    const tool = soleEntry(view.toolDirectory(), name)
    return tool && { service: tool.visible, tool, target: tool.raw.name, tentative: tool.name !== name }
  },
  targetIn: (service) => withoutPrefix(name, service),
  failure: (view) => unresolved(view.toolDirectory(), "tool", name),
})

export const toolGone = (name: string): ToolNotFound =>
  new ToolNotFound({ message: `The tool ${quote(name)} is no longer available.` })

export const toolAt = ({ name, service: local, originalName }: ToolAddress): Lookup => ({
  name,
  find: (view) => {
    const service = view.services.get(local)
    const tool = service && toolsOf(service).get(originalName)
    return tool && { service, tool, target: originalName }
  },
  targetIn: (service) => (service.name === local ? originalName : undefined),
  failure: () => toolGone(name),
})

export const promptNamed = (name: string): Lookup => ({
  name,
  find: (view) => {
    const prompt = soleEntry(view.promptDirectory(), name)
    return prompt && { service: prompt.visible, target: prompt.raw.name, tentative: prompt.name !== name }
  },
  targetIn: (service) => withoutPrefix(name, service),
  failure: (view) => unresolved(view.promptDirectory(), "prompt", name),
})

/** `service` settles it where two offer the same URI. */
export const resourceAt = (uri: string, service: string | undefined): Lookup => ({
  name: uri,
  find: (view) => {
    const owner = resourceOwner(view, uri, service)
    return "key" in owner ? { service: owner, target: uri } : undefined
  },
  targetIn: () => undefined,
  failure: (view) => {
    const owner = resourceOwner(view, uri, service)
    return "_tag" in owner ? owner : new ToolNotFound({ message: `There is no resource ${quote(uri)}.` })
  },
})
