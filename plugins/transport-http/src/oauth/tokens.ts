import {
  ClientCredentialsProvider,
  createPrivateKeyJwtAuth,
  exchangeAuthorization,
  fetchToken,
  type OAuthTokens,
  refreshAuthorization,
} from "@modelcontextprotocol/client"
import type { Account } from "./account.js"
import { discover } from "./discover.js"
import type { Client, StoredLogin, Tokens, Pending } from "./record.js"

/** A token is renewed when a tenth of its life is left, or this much if that is less. */
const EARLY_MS = 60_000

type Terms = Pick<Tokens, "authority" | "client" | "scope">
type TokenRequest = Omit<Parameters<typeof refreshAuthorization>[1], "refreshToken">

const clientOf = ({ settings }: Account, stored: Client | undefined): Client =>
  stored ?? { client_id: settings.clientId ?? "", client_secret: settings.clientSecret }

/** What every request to a token endpoint has. It is only ever made to the issuer that `terms` came from. */
const requestFor = (account: Account, { authority, client }: Terms): TokenRequest => {
  const { privateKey, algorithm: alg = "RS256" } = account.settings
  const clientInformation = clientOf(account, client)
  const { client_id: id, client_secret: secret } = clientInformation
  account.conceal(secret, secret && Buffer.from(`${id}:${secret}`).toString("base64"))
  return {
    clientInformation,
    resource: authority.resource,
    fetchFn: account.fetch,
    addClientAuthentication:
      privateKey === undefined ? undefined : createPrivateKeyJwtAuth({ issuer: id, subject: id, privateKey, alg }),
    metadata: {
      issuer: authority.issuer,
      token_endpoint: authority.tokenEndpoint,
      token_endpoint_auth_methods_supported: [...authority.authMethods],
      authorization_response_iss_parameter_supported: authority.sendsIssuer,
      // The SDK's type requires these, and a token request reads neither.
      authorization_endpoint: authority.issuer,
      response_types_supported: [],
    },
  }
}

const grantOf = (
  account: Account,
  { authority, client, scope }: Terms,
  tokens: OAuthTokens,
  serial: number,
): Tokens => {
  account.conceal(tokens.access_token, tokens.refresh_token)
  const life = (tokens.expires_in ?? 0) * 1000
  const expiresAt = Date.now() + life
  return {
    authority,
    client,
    serial,
    scope: tokens.scope || scope,
    accessToken: tokens.access_token,
    refreshToken: tokens.refresh_token,
    ...(life > 0 && Number.isFinite(life) && { expiresAt, renewAt: expiresAt - Math.min(life / 10, EARLY_MS) }),
  }
}

export const redeemCode = async (account: Account, pending: Pending, code: string, iss?: string): Promise<Tokens> => {
  account.conceal(code, pending.verifier)
  const tokens = await exchangeAuthorization(pending.authority.issuer, {
    ...requestFor(account, pending),
    authorizationCode: code,
    codeVerifier: pending.verifier,
    redirectUri: pending.redirectUri,
    iss,
  })
  return { ...grantOf(account, pending, tokens, 0), login: crypto.randomUUID() }
}

export const refreshGrant = async (account: Account, grant: Tokens, refreshToken: string): Promise<Tokens> => {
  const tokens = await refreshAuthorization(grant.authority.issuer, { ...requestFor(account, grant), refreshToken })
  const renewed = grantOf(account, grant, tokens, grant.serial + 1)
  return { ...renewed, login: grant.login, refreshToken: renewed.refreshToken || refreshToken }
}

/** The client credentials grant, which needs no user. */
export const machineGrant = async (account: Account, entry: StoredLogin): Promise<Tokens> => {
  const terms = await discover(account, entry)
  const { authority, scope } = terms
  const { clientId = "", clientSecret = "" } = account.settings
  const { addClientAuthentication, ...request } = requestFor(account, terms)
  const provider = new ClientCredentialsProvider({ clientId, clientSecret, expectedIssuer: authority.issuer })
  const tokens = await fetchToken(Object.assign(provider, { addClientAuthentication }), authority.issuer, {
    ...request,
    scope,
  })
  return grantOf(account, terms, tokens, (entry.grant?.serial ?? 0) + 1)
}
