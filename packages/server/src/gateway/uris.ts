import { type CallToolResult, resourceOwner, type View } from "@mcpstore/kernel"

// A resource keeps its own URI unless two services of the view have it. Then each is `mcpstore://<service>/<uri>`.
const SCHEME = "mcpstore://"

/** A resource by its server's own URI. Without `service`, it belongs to whichever service has it. */
export interface ResourceAddress {
  readonly uri: string
  readonly service?: string
}

export const qualify = (service: string, uri: string): string => `${SCHEME}${encodeURIComponent(service)}/${uri}`

export const addressOf = (view: View, uri: string): ResourceAddress => {
  const service = uri.startsWith(SCHEME)
    ? [...view.services.keys()].find((name) => uri.startsWith(qualify(name, "")))
    : undefined
  return service === undefined ? { uri } : { service, uri: uri.slice(qualify(service, "").length) }
}

/** Templates are told apart by what comes before their first variable. */
const fixedStart = (template: string): string => template.split("{", 1)[0] ?? ""

const sharedAmong = (lists: ReadonlyArray<ReadonlyArray<string>>): ReadonlySet<string> => {
  const [seen, shared] = [new Set<string>(), new Set<string>()]
  for (const list of lists) for (const item of new Set(list)) (seen.has(item) ? shared : seen).add(item)
  return shared
}

export interface Namer {
  readonly resource: (service: string, uri: string) => string
  readonly template: (service: string, template: string) => string
}

/** It goes by last-known lists, so an outage moves no URI. */
export const namerFor = ({ services }: View): Namer => {
  const listings = [...services.values()].flatMap(({ listing, withheld }) => (listing && !withheld ? [listing] : []))
  const uris = sharedAmong(listings.map(({ resources }) => resources.map(({ uri }) => uri)))
  const starts = sharedAmong(
    listings.map(({ resourceTemplates }) => resourceTemplates.map(({ uriTemplate }) => fixedStart(uriTemplate))),
  )
  // A service that is itself a gateway has qualified URIs, which must not be read as ours.
  const name = (service: string, uri: string, shared: boolean): string =>
    shared || uri.startsWith(SCHEME) ? qualify(service, uri) : uri
  return {
    resource: (service, uri) => name(service, uri, uris.has(uri)),
    template: (service, template) => name(service, template, starts.has(fixedStart(template))),
  }
}

const isAmbiguous = (view: View, uri: string): boolean => {
  const owner = resourceOwner(view, uri)
  return uri.startsWith(SCHEME) || ("_tag" in owner && owner._tag === "AmbiguousTool")
}

/** A link that several services could answer is made to name the one that gave it. */
export const withQualifiedLink = (
  view: View,
  service: string,
  block: CallToolResult["content"][number],
): CallToolResult["content"][number] =>
  // The block is as the server sent it, and is checked only on its way out.
  block?.type === "resource_link" && typeof block.uri === "string" && isAmbiguous(view, block.uri)
    ? { ...block, uri: qualify(service, block.uri) }
    : block
