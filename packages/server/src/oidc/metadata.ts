// How a client that knows only our address finds the provider: RFC 9728, as the MCP authorization spec uses it.
import type { IncomingMessage } from "node:http"
import type { Oidc } from "@mcpstore/kernel"

export const METADATA_PATH = "/.well-known/oauth-protected-resource"

const MCP_PATH = /^(?:\/agents\/[\w.~%@:-]+)?\/mcp\/?$/

/** The Host has been checked by now. An audience that is our own address tells the scheme, and else a proxy does. */
const originOf = ({ headers }: IncomingMessage, { audience }: Oidc): string => {
  const own = [audience]
    .flat()
    .find((each) => /^https?:/.test(each) && URL.canParse(each) && new URL(each).host === headers.host)
  return own ? new URL(own).origin : `${headers["x-forwarded-proto"] === "https" ? "https" : "http"}://${headers.host}`
}

/** The document for the resource at `path`. A client asks for a token for `resource`, so that is the audience if it can be. */
export const metadataFor = (request: IncomingMessage, oidc: Oidc, path: string): object | undefined => {
  if (path !== "" && !MCP_PATH.test(path)) return undefined
  const address = originOf(request, oidc) + path
  const covers = (audience: string): boolean => `${address}/`.startsWith(audience.replace(/\/?$/, "/"))
  return {
    resource: [oidc.audience].flat().find(covers) ?? address,
    authorization_servers: [oidc.issuer],
    bearer_methods_supported: ["header"],
    ...(oidc.scopes && { scopes_supported: oidc.scopes }),
  }
}

/** What a 401 adds to its `WWW-Authenticate`. */
export const challengeFor = (request: IncomingMessage, oidc: Oidc): string => {
  const [path = ""] = (request.url ?? "").split("?", 1)
  const url = originOf(request, oidc) + METADATA_PATH + (MCP_PATH.test(path) ? path : "")
  const scope = oidc.scopes ? `, scope=${JSON.stringify(oidc.scopes.join(" "))}` : ""
  return `, resource_metadata=${JSON.stringify(url)}${scope}`
}
