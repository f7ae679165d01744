import type { TransportContext } from "@mcpstore/plugin"
import { extractWWWAuthenticateParams, type FetchLike } from "@modelcontextprotocol/client"
import { endpointOf } from "../endpoint.js"
import { makeFetch } from "../fetch.js"
import type { HttpOptions } from "../options.js"
import type { OAuthSettings } from "./settings.js"
import { EndpointDown, reasonOf } from "./errors.js"
import { type Challenge, settingsOf, type Vault, vaultOf } from "./record.js"

const TIMEOUT_MS = 20_000
const ANSWER_BYTES = 2 ** 20

/** What every OAuth exchange for one definition needs. */
export interface Account {
  readonly url: URL
  readonly settings: OAuthSettings
  readonly vault: Vault
  /** For metadata and authorization servers. It obeys the network policy, and adds none of the definition's headers. */
  readonly fetch: FetchLike
  /** Asks the server, with no token, what it wants. */
  readonly probe: () => Promise<Challenge>
  readonly conceal: (...secrets: ReadonlyArray<string | undefined>) => void
}

export const challengeIn = (response: Response): Challenge => {
  const { resourceMetadataUrl, scope } = extractWWWAuthenticateParams(response)
  return { resourceMetadataUrl: resourceMetadataUrl?.href, scope }
}

const oauthFetch =
  (options: HttpOptions, context: TransportContext): FetchLike =>
  async (target, init = {}) => {
    const { origin } = new URL(target)
    const signal = AbortSignal.timeout(TIMEOUT_MS)
    const fetching = async (): Promise<Response> => {
      const response = await makeFetch(options, context, ANSWER_BYTES)(target, { ...init, signal })
      const { status, headers } = response
      const text = await response.text()
      // Only an answer in OAuth's own terms is a verdict on the credentials.
      const noVerdict = status >= 500 || status === 429 || (status >= 400 && !text.includes('"error"'))
      if (init.method === "POST" && noVerdict) throw new Error(`it answered HTTP ${status}`)
      return new Response(text || null, { status, headers })
    }
    return fetching().catch((error: unknown) => {
      const reason = signal.aborted ? `it did not answer within ${TIMEOUT_MS / 1000} s` : reasonOf(error)
      throw new EndpointDown(`${origin}: ${reason}`)
    })
  }

export const accountOf = (options: HttpOptions, context: TransportContext): Account => {
  const { url, headers } = endpointOf(options, context)
  const { authorization: _, ...anonymous } = headers
  const ask = async (init: RequestInit, target: URL = url): Promise<Response> => {
    const response = await makeFetch(options, context)(target, {
      ...init,
      headers: { ...anonymous, "content-type": "application/json", accept: "application/json, text/event-stream" },
      signal: AbortSignal.timeout(TIMEOUT_MS),
    })
    await response.body?.cancel()
    // Many servers redirect `/mcp` to `/mcp/` before they look for a token.
    const moved = target === url && [307, 308].includes(response.status) && response.headers.get("location")
    return moved && new URL(moved, url).origin === url.origin ? ask(init, new URL(moved, url)) : response
  }
  const probe = async (): Promise<Challenge> => {
    const posted = await ask({ method: "POST", body: JSON.stringify({ jsonrpc: "2.0", id: 0, method: "tools/list" }) })
    // A server of the old SSE transport takes only a GET at its address.
    return challengeIn([400, 404, 405].includes(posted.status) ? await ask({}) : posted)
  }
  return {
    url,
    probe,
    settings: settingsOf(options),
    vault: vaultOf(options, context.credentials),
    fetch: oauthFetch(options, context),
    conceal: (...secrets) => secrets.forEach((secret) => secret && context.conceal(secret)),
  }
}
