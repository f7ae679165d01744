import type { AuthHeaders, TransportContext } from "@mcpstore/kernel/plugin"
import type { FetchLike } from "@modelcontextprotocol/client"
import type { HttpOptions } from "./options.js"

/** The host's `auth` hook failed, so nothing was sent. */
export class HookFailed extends Error {}

export interface Authorised {
  /** The server's address, without the user and password. */
  readonly url: URL
  readonly fetch: FetchLike
  /** Whether the definition or the host has given credentials, so that a 401 is no call for a login. */
  readonly hasCredentials: () => boolean
}

/** Adds the definition's headers and the host's to requests for the server's own origin, and to no other. */
export const authorise = (options: HttpOptions, { auth, conceal }: TransportContext, plain: FetchLike): Authorised => {
  const url = new URL(options.url)
  const fixed = new Headers(options.headers)
  if (url.username !== "" || url.password !== "") {
    const basic = Buffer.from(decodeURIComponent(`${url.username}:${url.password}`)).toString("base64")
    conceal(basic)
    if (!fixed.has("authorization")) fixed.set("authorization", `Basic ${basic}`)
    Object.assign(url, { username: "", password: "" })
  }

  let asked: Promise<AuthHeaders | undefined> | undefined
  let supplied = false
  const ask = (reason: "connect" | "unauthorized"): Promise<AuthHeaders | undefined> =>
    (asked = Promise.resolve(auth?.({ url: url.href, reason })).then(
      (headers) => ((supplied = Object.keys(headers ?? {}).length > 0), headers),
      (error: unknown) => {
        asked = undefined
        throw new HookFailed(`the auth hook failed: ${error instanceof Error ? error.message : String(error)}`)
      },
    ))

  const fetch: FetchLike = async (target, init = {}) => {
    if (new URL(target).origin !== url.origin) return plain(target, init)
    const send = (extra: AuthHeaders | undefined): Promise<Response> => {
      const headers = new Headers(fixed)
      for (const [name, value] of [...new Headers(init.headers), ...Object.entries(extra ?? {})])
        headers.set(name, value)
      return plain(target, { ...init, headers })
    }
    const used = asked ?? ask("connect")
    const response = await send(await used)
    if (response.status !== 401 || !auth) return response
    // Of the requests that were refused together, the first asks again and the rest share its answer.
    const fresh = await (asked === used || asked === undefined ? ask("unauthorized") : asked)
    if (fresh === undefined) return response
    await response.body?.cancel()
    return send(fresh)
  }

  return { url, fetch, hasCredentials: () => supplied || fixed.has("authorization") }
}
