import type { HeaderRecord } from "../endpoint.js"
import { NotFollowed } from "./errors.js"

const MAX_REDIRECTS = 5
const REDIRECTS: ReadonlySet<number> = new Set([301, 302, 303, 307, 308])
/** The protocol's own headers. Any other may be a credential. */
const NO_CREDENTIAL = /^(?:accept|content-type|last-event-id|mcp-.*)$/

export interface Outgoing {
  readonly url: URL
  readonly method: string
  readonly headers: HeaderRecord
}

const targetOf = ({ status, headers }: Response, from: URL): URL | undefined => {
  const location = REDIRECTS.has(status) ? headers.get("location") : null
  return location !== null && URL.canParse(location, from.href) ? new URL(location, from) : undefined
}

const withoutSlash = ({ pathname }: URL): string => pathname.replace(/\/$/, "")

/** The request to send in place of one that was redirected, if it is safe to send any. */
const successorOf = (response: Response, { url: from, method, headers }: Outgoing): Outgoing | undefined => {
  const url = targetOf(response, from)
  if (!url || url.host !== from.host || url.username !== "" || url.password !== "") return undefined
  // A 302 or 303 may follow work that was done, so a POST is repeated only where the address is merely respelt.
  const respelt =
    withoutSlash(url) === withoutSlash(from) && (url.pathname !== from.pathname || url.origin !== from.origin)
  if (method !== "GET" && (response.status === 303 || (response.status === 302 && !respelt))) return undefined
  // A server behind a TLS terminator believes that it speaks plain HTTP, and says so in its redirects.
  if (url.protocol === "http:") url.protocol = from.protocol
  if (url.origin === from.origin) return { url, method, headers }
  if (url.protocol !== "https:" || url.port !== "") return undefined
  return {
    url,
    method,
    headers: Object.fromEntries(Object.entries(headers).filter(([name]) => NO_CREDENTIAL.test(name))),
  }
}

const notFollowed = new WeakMap<Response, NotFollowed>()

const refusalOf = (status: number, { origin, pathname, protocol }: URL, why: string): NotFollowed => {
  // The query is left out, since it may hold a token.
  const target = origin === "null" ? `a ${protocol} address` : origin + pathname
  return new NotFollowed(`the server redirects to ${target} (HTTP ${status}), ${why}`, status)
}

/**
 * Follows redirects within an origin, and from `http://` to `https://` on the same host, always with the same method
 * and body. Undici's `redirect` interceptor would turn a POST into a GET, and carry the body and keys to any origin.
 */
export const following = async (
  first: Outgoing,
  answer: Response,
  send: (request: Outgoing) => Promise<Response>,
): Promise<Response> => {
  let [request, response] = [first, answer]
  for (let followed = 0; followed < MAX_REDIRECTS; followed++) {
    const next = successorOf(response, request)
    if (!next) break
    await response.body?.cancel()
    request = next
    response = await send(request)
  }
  const target = targetOf(response, request.url)
  const advice = "If that is the right server, make it the url"
  if (target) notFollowed.set(response, refusalOf(response.status, target, `which is not followed. ${advice}`))
  else if (request.url.origin !== first.url.origin && [401, 403].includes(response.status))
    notFollowed.set(response, refusalOf(answer.status, request.url, `where no credentials are sent. ${advice}`))
  return response
}

/** Fails, and names the target, if the response is where `following` had to give up. */
export const requireArrived = async (response: Response): Promise<Response> => {
  const refusal = notFollowed.get(response)
  if (!refusal) return response
  await response.body?.cancel()
  throw refusal
}
