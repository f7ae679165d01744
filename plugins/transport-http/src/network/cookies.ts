import type { CookieJar } from "tough-cookie"
import type { HeaderRecord } from "../endpoint.js"

/** The least that RFC 6265 asks a client to keep. */
const MAX_COOKIES = 50
const MAX_COOKIE_CHARS = 4096

/** The cookies of one connection. Each goes back only to the origin that set it, whatever its `Domain` says. */
export interface Cookies {
  readonly keep: (url: URL, setCookie: string | ReadonlyArray<string> | undefined) => void
  /** The headers with the cookies for `url`. One that they hold already wins over the server's of that name. */
  readonly addTo: (url: URL, headers: HeaderRecord) => HeaderRecord | Promise<HeaderRecord>
}

const store = (jar: CookieJar, url: URL, lines: ReadonlyArray<string>): CookieJar => {
  for (const line of lines) jar.setCookieSync(line, url.href, { ignoreError: true })
  jar.store.getAllCookies((_, cookies = []) => {
    for (const { domain, path, key } of cookies.slice(0, -MAX_COOKIES))
      jar.store.removeCookie(domain, path, key, () => undefined)
  })
  return jar
}

const withCookies = (jar: CookieJar, url: URL, headers: HeaderRecord): HeaderRecord => {
  const given = headers.cookie?.split(/; */) ?? []
  const kept = jar.getCookiesSync(url.href).filter(({ key }) => !given.some((pair) => pair.startsWith(`${key}=`)))
  if (kept.length === 0) return headers
  return { ...headers, cookie: [...given, ...kept.map((cookie) => cookie.cookieString())].join("; ") }
}

export const makeCookies = (): Cookies => {
  const jars = new Map<string, Promise<CookieJar>>()
  return {
    keep: (url, setCookie) => {
      if (setCookie === undefined) return
      const lines = [setCookie].flat().filter((line) => line.length <= MAX_COOKIE_CHARS)
      // The library carries the list of public suffixes, and most servers set no cookie.
      const jar = jars.get(url.origin) ?? import("tough-cookie").then(({ CookieJar }) => new CookieJar())
      const filled = jar.then((ready) => store(ready, url, lines))
      // Whatever went wrong is reported by the next request.
      filled.catch(() => undefined)
      jars.set(url.origin, filled)
    },
    addTo: (url, headers) => jars.get(url.origin)?.then((jar) => withCookies(jar, url, headers)) ?? headers,
  }
}
