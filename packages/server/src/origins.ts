import type { IncomingHttpHeaders } from "node:http"
import { isIPv4 } from "node:net"
import { Refusal } from "./problems.js"

export interface Allowed {
  /** Names, or `name:port`, that a request's `Host` may have beside loopback. */
  readonly allowedHosts: ReadonlyArray<string>
  /** Origins whose pages may use the server, as `URL.origin` writes them. */
  readonly allowedOrigins: ReadonlyArray<string>
}

export const isLoopback = (host: string): boolean =>
  ["localhost", "::1", "[::1]"].includes(host.toLowerCase()) || (isIPv4(host) && host.startsWith("127."))

const nameOf = (host: string): string => host.replace(/:\d*$/, "")

/** Refuses what a web page elsewhere could send, by DNS rebinding or across origins. */
export const checkOrigin = ({ host = "", origin }: IncomingHttpHeaders, allowed: Allowed): void => {
  const asked = host.toLowerCase()
  if (!isLoopback(nameOf(asked)) && !allowed.allowedHosts.some((each) => each === asked || each === nameOf(asked))) {
    throw new Refusal("Forbidden", "This Host is not allowed. Start the daemon with --allowed-host to allow it.")
  }
  if (origin === undefined || allowed.allowedOrigins.includes(origin)) return
  const page = URL.canParse(origin) ? new URL(origin) : undefined
  if (page && (isLoopback(page.hostname) || page.host === asked)) return
  throw new Refusal("Forbidden", "This Origin is not allowed. Start the daemon with --allowed-origin to allow it.")
}
