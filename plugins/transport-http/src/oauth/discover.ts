import {
  type AuthorizationServerMetadata,
  checkResourceAllowed,
  computeScopeUnion,
  discoverAuthorizationServerMetadata,
  discoverOAuthProtectedResourceMetadata,
} from "@modelcontextprotocol/client"
import type { Account } from "./account.js"
import { EndpointDown } from "./errors.js"
import { type Authority, type StoredLogin, scopeOf } from "./record.js"

export interface Discovery {
  readonly authority: Authority
  /** Absent for a server of revision 2025-03-26 that publishes none, and has its endpoints at fixed paths. */
  readonly metadata: AuthorizationServerMetadata | undefined
  /** The scope to ask for. */
  readonly scope: string | undefined
}

const sameIssuer = (a: string, b: string): boolean => a.replace(/\/$/, "") === b.replace(/\/$/, "")

/** A client from the definition belongs to one issuer: the one named there, or else the first that it was used with. */
const chooseIssuer = ({ url, settings }: Account, { grant }: StoredLogin, named: ReadonlyArray<string>): string => {
  const bound = settings.issuer ?? (settings.clientId === undefined ? undefined : grant?.authority.issuer)
  if (bound === undefined) return named[0] ?? new URL("/", url).href
  const chosen = named.length === 0 ? bound : named.find((issuer) => sameIssuer(issuer, bound))
  if (chosen !== undefined) return chosen
  throw new Error(
    `the server names ${named[0]} as its authorization server, and this client belongs to ${bound}. ` +
      "If the change is right, set oauth.issuer",
  )
}

/** Finds the server's authorization server afresh. */
export const discover = async (account: Account, entry: StoredLogin): Promise<Discovery> => {
  const { url, settings, fetch } = account
  const [asked, noted] = [await account.probe(), entry.challenge]
  const resourceMetadataUrl = asked.resourceMetadataUrl ?? noted?.resourceMetadataUrl
  const resource = await discoverOAuthProtectedResourceMetadata(url, { resourceMetadataUrl }, fetch).catch(
    (error: unknown) => (error instanceof EndpointDown ? Promise.reject(error) : undefined),
  )
  // Otherwise a server could have us fetch it a token that is good at another.
  if (resource && !checkResourceAllowed({ requestedResource: url, configuredResource: resource.resource }))
    throw new Error(`the server's metadata is for ${resource.resource}, which is not its own address`)

  const issuer = chooseIssuer(account, entry, resource?.authorization_servers ?? [])
  const metadata = await discoverAuthorizationServerMetadata(issuer, { fetchFn: fetch })
  const usual = scopeOf(settings) ?? asked.scope ?? noted?.scope ?? resource?.scopes_supported?.join(" ")
  return {
    metadata,
    scope: computeScopeUnion(usual, noted?.moreScope),
    authority: {
      issuer: metadata?.issuer ?? issuer,
      tokenEndpoint: metadata?.token_endpoint ?? new URL("/token", issuer).href,
      authMethods: metadata?.token_endpoint_auth_methods_supported ?? [],
      sendsIssuer: metadata?.authorization_response_iss_parameter_supported === true,
      resource: resource?.resource,
    },
  }
}
