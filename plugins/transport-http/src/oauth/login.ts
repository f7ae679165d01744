import { randomBytes } from "node:crypto"
import type { TransportContext } from "@mcpstore/plugin"
import {
  computeScopeUnion,
  registerClient,
  startAuthorization,
  validateAuthorizationResponseIssuer,
} from "@modelcontextprotocol/client"
import { endpointOf } from "../endpoint.js"
import type { HttpOptions } from "../options.js"
import { type Account, accountOf } from "./account.js"
import { discover, type Discovery } from "./discover.js"
import { reasonOf } from "./errors.js"
import type { Client, StoredLogin, Pending } from "./record.js"
import { machineGrant, redeemCode } from "./tokens.js"

const PENDING_MINUTES = 15
/** A user may have several tabs open. */
const PENDING_KEPT = 5

const isLoopback = ({ hostname }: URL): boolean => ["localhost", "127.0.0.1", "[::1]"].includes(hostname)

const stillPending = ({ pending = [] }: StoredLogin): Array<Pending> =>
  pending.filter(({ expiresAt }) => expiresAt > Date.now())

/**
 * The client to log in as, unless the definition gives one. Each login registers anew: an authorization server that
 * has forgotten a client tells only the user's browser, so a stored one could fail for good.
 */
const chooseClient = async (account: Account, found: Discovery, redirectUri: string): Promise<Client | undefined> => {
  const { clientId, clientMetadataUrl } = account.settings
  const { metadata, authority, scope } = found
  if (clientId !== undefined) return undefined
  if (clientMetadataUrl && metadata?.client_id_metadata_document_supported) return { client_id: clientMetadataUrl }
  if (metadata && !metadata.registration_endpoint) {
    const other = metadata.client_id_metadata_document_supported ? ", or set oauth.clientMetadataUrl" : ""
    throw new Error(`${authority.issuer} does not register clients. Register one and set oauth.clientId${other}`)
  }

  const redirect = new URL(redirectUri)
  const canBePublic = authority.authMethods.length === 0 || authority.authMethods.includes("none")
  const { client_id, client_secret, token_endpoint_auth_method } = await registerClient(authority.issuer, {
    metadata,
    scope,
    fetchFn: account.fetch,
    clientMetadata: {
      client_name: "mcpstore",
      redirect_uris: [redirectUri],
      response_types: ["code"],
      grant_types: ["authorization_code", "refresh_token"],
      application_type: isLoopback(redirect) || !/^https?:$/.test(redirect.protocol) ? "native" : "web",
      token_endpoint_auth_method: canBePublic
        ? "none"
        : authority.authMethods.find((method) => /^client_secret_(basic|post)$/.test(method)),
    },
  }).catch((error: unknown) => {
    const problem = metadata ? "registering a client failed" : "the server publishes no OAuth metadata"
    throw new Error(`${problem} (${reasonOf(error)})`)
  })
  return { client_id, client_secret, token_endpoint_auth_method }
}

const beginVisit = async (account: Account, redirectUri: string): Promise<string> => {
  const { vault, settings } = account
  if (!URL.canParse(redirectUri)) throw new Error("redirectUri must be an absolute address")
  const found = await discover(account, await vault.read())
  const { authority, metadata } = found
  const lasting = found.scope !== undefined && metadata?.scopes_supported?.includes("offline_access")
  const scope = computeScopeUnion(found.scope, lasting ? "offline_access" : undefined)
  const client = await chooseClient(account, { ...found, scope }, redirectUri)

  const state = randomBytes(24).toString("base64url")
  const { authorizationUrl, codeVerifier: verifier } = await startAuthorization(authority.issuer, {
    clientInformation: client ?? { client_id: settings.clientId ?? "" },
    redirectUrl: redirectUri,
    resource: authority.resource,
    metadata,
    scope,
    state,
  })
  // The server chose this address, and it is about to be opened.
  const { protocol } = authorizationUrl
  if (protocol !== "https:" && !(protocol === "http:" && isLoopback(authorizationUrl)))
    throw new Error("the server's login page does not have an https:// address")

  const expiresAt = Date.now() + PENDING_MINUTES * 60_000
  const begun = { authority, client, scope, state, verifier, redirectUri, expiresAt }
  await vault.exclusively(async () =>
    vault.write({ pending: [begun, ...stillPending(await vault.read())].slice(0, PENDING_KEPT) }),
  )
  return authorizationUrl.href
}

const finishVisit = async (account: Account, callbackUrl: string): Promise<void> => {
  // A web framework gives the path and query alone.
  const query = new URL(callbackUrl, "http://localhost").searchParams
  const pending = stillPending(await account.vault.read()).find(({ state }) => state === query.get("state"))
  if (!pending) {
    throw new Error(
      `the callback is not for a login in progress. Each can be finished once, within ${PENDING_MINUTES} minutes`,
    )
  }
  const [code, iss] = [query.get("code"), query.get("iss") ?? undefined]
  const { issuer, sendsIssuer } = pending.authority
  // This comes first, since not even an error from another issuer is to be believed.
  validateAuthorizationResponseIssuer({ iss, expectedIssuer: issuer, issParameterSupported: sendsIssuer })
  if (!code) {
    const refusal = [query.get("error"), query.get("error_description")].filter(Boolean).join(": ")
    throw new Error(refusal || "the callback has no code")
  }
  const grant = await redeemCode(account, pending, code, iss)
  await account.vault.write({ grant, pending: undefined, challenge: undefined })
}

const withAccount = async <A>(account: Account, work: (account: Account) => Promise<A>): Promise<A> =>
  work(account).catch((error: unknown) => Promise.reject(new Error(reasonOf(error))))

export const begin = async (
  options: HttpOptions,
  context: TransportContext,
  redirectUri: string,
): Promise<string | undefined> => {
  if (options.oauth === false) throw new Error("its definition has oauth: false")
  if (options.oauth === undefined && endpointOf(options, context).headers.authorization !== undefined)
    throw new Error("its definition has credentials of its own. Remove them, or set oauth: true")
  return withAccount(accountOf(options, context), async (account) => {
    const { settings, vault } = account
    if (settings.grantType !== "client_credentials") return beginVisit(account, redirectUri)
    await vault.exclusively(async () => vault.write({ grant: await machineGrant(account, await vault.read()) }))
    return undefined
  })
}

export const finish = (options: HttpOptions, context: TransportContext, callbackUrl: string): Promise<void> =>
  withAccount(accountOf(options, context), (account) =>
    account.vault.exclusively(() => finishVisit(account, callbackUrl)),
  )
