import { checkResourceAllowed, computeScopeUnion } from "@modelcontextprotocol/client"
import type { Account } from "./account.js"
import { EndpointDown } from "./errors.js"
import { chooseIssuer, fixedIssuer, type Issuer } from "./issuer.js"
import { findResourceMetadata, type IssuerMetadata, type ResourceMetadata, type Search } from "./metadata.js"
import { type Authority, type Challenge, scopeOf, type StoredLogin } from "./record.js"

export interface Discovery {
  readonly authority: Authority
  /** Absent where the endpoints are the definition's, or at the fixed paths of revision 2025-03-26. */
  readonly metadata: IssuerMetadata | undefined
  /** The scope to ask for. */
  readonly scope: string | undefined
}

/** What the server says about its own protection. */
interface Protection extends Search<ResourceMetadata> {
  readonly scope?: string
}

const askServer = async (account: Account, noted: Challenge | undefined): Promise<Protection> => {
  const asked = await account.probe()
  const { document, doubt } = await findResourceMetadata(
    account,
    asked.resourceMetadataUrl ?? noted?.resourceMetadataUrl,
  )
  return {
    document,
    doubt: document ? undefined : (doubt ?? asked.doubt),
    scope: asked.scope ?? noted?.scope ?? document?.scopes_supported?.join(" "),
  }
}

/** A definition that gives both the resource and the provider does not depend on the server's metadata. */
const protectionOf = async (account: Account, noted: Challenge | undefined): Promise<Protection> => {
  const { settings } = account
  const givesProvider = (settings.metadataUrl ?? settings.issuer ?? fixedIssuer(settings)) !== undefined
  return askServer(account, noted).catch((error: unknown) => {
    if (error instanceof EndpointDown || !(error instanceof Error)) throw error
    if (givesProvider && settings.resource !== undefined) return { scope: noted?.scope }
    throw new Error(`${error.message}. To do without it, set oauth.issuer and oauth.resource`)
  })
}

const resourceOf = ({ url, settings }: Account, { document }: Protection): string | undefined => {
  if (settings.resource !== undefined) return settings.resource || undefined
  if (!document) return undefined
  const claimed = [document.resource ?? []].flat()
  // Otherwise a server could have us fetch it a token that is good at another.
  const own = claimed.find(
    (resource) =>
      URL.canParse(resource) && checkResourceAllowed({ requestedResource: url, configuredResource: resource }),
  )
  if (own !== undefined) return own
  const problem = claimed[0] ? `is for ${claimed[0]}, which is not its own address` : "names no resource"
  throw new Error(`the server's metadata ${problem}. If you trust that, set oauth.resource to the value to ask for`)
}

const tokenEndpointOf = ({ settings }: Account, issuer: Issuer, protection: Protection): string => {
  const known = settings.tokenEndpoint ?? issuer.document?.token_endpoint
  if (known) return known
  if (issuer.document) throw new Error(`the metadata of ${issuer.name} has no token endpoint. Set oauth.tokenEndpoint`)
  // A client that registers itself has nothing to lose by a wrong guess.
  const doubt = issuer.doubt ?? (settings.issuer === undefined ? protection.doubt : undefined)
  if (doubt === undefined || settings.clientId === undefined) return new URL("/token", issuer.name).href
  throw new Error(
    `it is unclear where the token endpoint is, since ${doubt}. Set oauth.metadataUrl or oauth.tokenEndpoint`,
  )
}

/** Finds the server's authorization server afresh. */
export const discover = async (account: Account, entry: StoredLogin): Promise<Discovery> => {
  const protection = await protectionOf(account, entry.challenge)
  const resource = resourceOf(account, protection)
  const issuer = await chooseIssuer(account, entry, protection.document?.authorization_servers ?? [])
  const { document: metadata } = issuer
  return {
    metadata,
    scope: computeScopeUnion(scopeOf(account.settings) ?? protection.scope, entry.challenge?.moreScope),
    authority: {
      issuer: issuer.name,
      tokenEndpoint: tokenEndpointOf(account, issuer, protection),
      authMethods: metadata?.token_endpoint_auth_methods_supported ?? [],
      sendsIssuer: metadata?.authorization_response_iss_parameter_supported === true,
      metadataUrl: account.settings.metadataUrl,
      resource,
    },
  }
}
