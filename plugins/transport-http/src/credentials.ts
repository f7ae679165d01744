import type { TransportContext } from "@mcpstore/plugin"
import { type Endpoint, endpointOf, type HeaderRecord } from "./endpoint.js"
import { type Link, makeLink } from "./fetch.js"
import { requireArrived } from "./network/redirects.js"
import { accountOf } from "./oauth/account.js"
import { makeBearer } from "./oauth/bearer.js"
import { type Tokens, settingsOf } from "./oauth/record.js"
import type { HttpOptions } from "./options.js"

/** A token from the record may itself have expired, and then one more is fetched. */
const MAX_RETRIES = 2

/** The host's `auth` hook failed, so nothing was sent. */
export class HookFailed extends Error {}

/** The changing credentials that one request is sent with. */
export interface Proof {
  readonly headers: HeaderRecord
  readonly hook: Promise<HeaderRecord | undefined>
  readonly grant: Tokens | undefined
}

/** A request that has been sent already. */
export interface Sent {
  readonly proof: Proof
  readonly response: () => Response
}

export interface Authorised extends Endpoint {
  readonly link: Link
  readonly prove: () => Promise<Proof>
  /** With `sent`, it carries on from that answer and does not send the request first. */
  readonly fetch: (target: string | URL, init?: RequestInit, sent?: Sent) => Promise<Response>
  /** Whether a 401 calls for a login. It does not if the definition or the host has given credentials. */
  readonly canLogIn: () => boolean
  /** Resolves once no token is being refreshed. */
  readonly settled: () => Promise<unknown>
}

/** Adds the definition's headers, the host's and the OAuth token to requests for the server's own origin alone. */
export const authorise = (options: HttpOptions, context: TransportContext): Authorised => {
  const { url, headers: fixed } = endpointOf(options, context)
  const link = makeLink(options, context)
  const bearer = makeBearer(accountOf(options, context), (message) => context.log("stderr", message))

  let asked: Proof["hook"] | undefined
  let supplied = false
  let letIn = false
  const askHost = async (reason: "connect" | "unauthorized"): Proof["hook"] => {
    const headers = await context.auth?.({ url: url.href, reason })
    supplied = Object.keys(headers ?? {}).length > 0
    return headers && Object.fromEntries(new Headers(headers))
  }
  const ask = (reason: "connect" | "unauthorized"): Proof["hook"] =>
    (asked = askHost(reason).catch((error: unknown) => {
      asked = undefined
      throw new HookFailed(`the auth hook failed: ${error instanceof Error ? error.message : String(error)}`)
    }))

  const usesOAuth = (): boolean =>
    options.oauth === undefined ? !supplied && fixed.authorization === undefined : options.oauth !== false

  const proveWith = async (token: () => Tokens | undefined | Promise<Tokens | undefined>): Promise<Proof> => {
    const hook = asked ?? ask("connect")
    const given = await hook
    const grant = usesOAuth() ? await token() : undefined
    return { hook, grant, headers: { ...given, ...(grant && { authorization: `Bearer ${grant.accessToken}` }) } }
  }

  /** Whether there are better credentials than those that were refused. */
  const recover = async (response: Response, { hook, grant }: Proof, retries: number): Promise<boolean> => {
    if (response.status === 401 && context.auth && retries === 0) {
      // Of the requests that were refused together, the first asks again and the rest share its answer.
      const fresh = await (asked === hook || asked === undefined ? ask("unauthorized") : asked)
      if (fresh !== undefined) return true
    }
    return usesOAuth() && retries < MAX_RETRIES && bearer.recover(response, grant, { isRetry: retries > 0, letIn })
  }

  const fetch: Authorised["fetch"] = async (target, init = {}, sent) => {
    if (new URL(target).origin !== url.origin) return link.fetch(target, init)
    const own = Object.fromEntries(new Headers(init.headers))
    const send = (proof: Proof, answered?: Response): Promise<Response> =>
      link.fetch(target, { ...init, headers: { ...fixed, ...own, ...proof.headers } }, answered)
    // A session is ended by whoever began it, and that is not worth a refresh.
    if (init.method === "DELETE") return send(await proveWith(bearer.held))

    let proof = sent?.proof ?? (await proveWith(bearer.current))
    let response = await send(proof, sent?.response())
    for (let retries = 0; response.status === 401 || response.status === 403; retries++) {
      const refusal = await requireArrived(response)
      const improved = await recover(refusal, proof, retries).catch(async (error: unknown) => {
        await refusal.body?.cancel()
        throw error
      })
      if (!improved) break
      await refusal.body?.cancel()
      proof = await proveWith(bearer.held)
      response = await send(proof)
    }
    letIn ||= response.ok
    return response
  }

  return {
    url,
    headers: fixed,
    link,
    fetch,
    prove: () => proveWith(bearer.current),
    canLogIn: () => usesOAuth() && settingsOf(options).grantType !== "client_credentials",
    settled: bearer.settled,
  }
}
