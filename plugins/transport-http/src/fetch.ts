import { setMaxListeners } from "node:events"
import type { IncomingHttpHeaders } from "node:http"
import type { TransportContext } from "@mcpstore/plugin"
import type { FetchLike } from "@modelcontextprotocol/client"
import type { HeaderRecord } from "./endpoint.js"
import { checkSize, responseOf } from "./network/bodies.js"
import { makeCookies } from "./network/cookies.js"
import { dispatcherFor } from "./network/dispatcher.js"
import { proxyFor } from "./network/proxies.js"
import { following, type Outgoing } from "./network/redirects.js"
import { hungUp } from "./network/tls.js"
import { type Dispatcher, request } from "./network/undici.js"
import type { HttpOptions } from "./options.js"

/**
 * One connection's way to the network, which every request takes: the address guard, the proxy, TLS, cookies,
 * redirects, compression and the message limit. The members beside `fetch` are for one who dispatches by itself.
 */
export interface Link {
  /** With `answered`, it carries on from that answer and does not send the request first. */
  readonly fetch: (target: string | URL, init?: RequestInit, answered?: Response) => Promise<Response>
  readonly dispatcherFor: (url: URL) => Dispatcher
  /** A later set wins over an earlier one. */
  readonly headersFor: (url: URL, ...sets: ReadonlyArray<HeaderRecord>) => HeaderRecord | Promise<HeaderRecord>
  /** Takes the headers of each answer. */
  readonly heard: (url: URL, headers: IncomingHttpHeaders) => void
}

export const makeLink = (options: HttpOptions, { privateNetwork, conceal }: TransportContext, limit?: number): Link => {
  const cookies = makeCookies()
  let everAnswered = false
  let last: { readonly origin: string; readonly dispatcher: Dispatcher } | undefined

  const dispatcherAt: Link["dispatcherFor"] = (url) => {
    if (last?.origin === url.origin) return last.dispatcher
    const proxy = proxyFor(url, options)
    for (const secret of proxy?.secrets ?? []) conceal(secret)
    const dispatcher = dispatcherFor(options, { proxy, secure: url.protocol === "https:", guarded: !privateNetwork })
    last = { origin: url.origin, dispatcher }
    return dispatcher
  }
  const headersFor: Link["headersFor"] = (url, ...sets) =>
    cookies.addTo(url, Object.assign({ "user-agent": "mcpstore" }, ...sets))
  const heard: Link["heard"] = (url, headers) => cookies.keep(url, headers["set-cookie"])

  const fetch: Link["fetch"] = async (target, init = {}, answered) => {
    const { signal, method = "GET" } = init
    const sent = typeof init.body === "string" || init.body instanceof URLSearchParams ? String(init.body) : undefined
    checkSize(sent ?? "")
    // The SDK gives all of a connection's requests one signal, and Node would warn at the eleventh.
    if (signal) setMaxListeners(0, signal)
    const send = async ({ url, headers: given }: Outgoing): Promise<Response> => {
      const dispatcher = dispatcherAt(url)
      const outgoing = { dispatcher, method, headers: await headersFor(url, given), body: sent, signal }
      const { statusCode, headers, body } = await request(url, outgoing).catch((error: unknown) => {
        throw url.protocol === "https:" && !everAnswered ? hungUp(error) : error
      })
      everAnswered = true
      body.on("error", () => undefined)
      heard(url, headers)
      return responseOf({ status: statusCode, headers, body, cancel: () => body.destroy() }, sent, limit)
    }
    const first = { url: new URL(target), method, headers: Object.fromEntries(new Headers(init.headers)) }
    const response = answered ?? (await send(first))
    return init.redirect === "manual" ? response : following(first, response, send)
  }

  return { fetch, dispatcherFor: dispatcherAt, headersFor, heard }
}

/** The `fetch` of a link of its own. A redirect that is not safe to follow is given as the response. */
export const makeFetch = (options: HttpOptions, context: TransportContext, limit?: number): FetchLike =>
  makeLink(options, context, limit).fetch
