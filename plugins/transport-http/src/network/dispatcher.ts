import { isIP, isIPv6, Socket } from "node:net"
import type { HttpOptions } from "../options.js"
import { bare, publicAddressOf, publicLookup, requirePublicLiteral } from "./addresses.js"
import { NotConnected, PROXY_LOGIN } from "./errors.js"
import { portOf, type Proxy } from "./proxies.js"
import { describeFailure, secureContextOf } from "./tls.js"
import { Agent, buildConnector, type Dispatcher, Pool } from "./undici.js"

/** How long a proxy may take to answer a CONNECT. It is what undici allows a socket. */
const TUNNEL_MS = 10_000
/** The store's own timeouts apply, and a stream may be silent for hours. */
const PATIENT = { headersTimeout: 0, bodyTimeout: 0 } as const

/** How requests get to an origin. */
export interface Way {
  readonly proxy: Proxy | undefined
  readonly secure: boolean
  /** Only public addresses may be reached. */
  readonly guarded: boolean
}

type Dial = (target: buildConnector.Options) => Promise<Socket>

const dialler = (tls: HttpOptions["tls"], guarded: boolean): Dial => {
  const connect = buildConnector({
    ...(tls && { secureContext: secureContextOf(tls) }),
    ...(guarded && { lookup: publicLookup }),
  })
  return (target) =>
    new Promise((resolve, reject) => {
      if (guarded) requirePublicLiteral(bare(target.hostname))
      connect(target, (error, socket) => (error ? reject(error) : resolve(socket)))
    })
}

const connectorOf =
  (dial: Dial, through: string): buildConnector.connector =>
  (target, callback) =>
    void dial(target).then(
      (socket) => callback(null, socket),
      (error: unknown) =>
        callback(
          error instanceof NotConnected
            ? error
            : new NotConnected(`could not connect${through}: ${describeFailure(error)}`),
          null,
        ),
    )

/** The host's own proxy may well be on a private address. No proxy is shown the client certificate. */
const poolAt = ({ url, ambient }: Proxy, tls: HttpOptions["tls"], guarded: boolean): Pool => {
  const ca = url.protocol === "https:" && !(guarded && ambient) ? tls?.ca : undefined
  const dial = dialler(ca === undefined ? undefined : { ca }, guarded && !ambient)
  const servername = isIP(bare(url.hostname)) === 0 ? url.hostname : undefined
  // Undici would take the name to verify from the Host header, which names the server behind the proxy.
  const connect = connectorOf((target) => dial({ ...target, servername }), ` to the proxy ${url.host}`)
  return new Pool(url, { ...PATIENT, connect })
}

/** Plain HTTP is handed to the proxy to forward, because many allow a tunnel to port 443 alone. */
const forwarding = (proxy: Proxy, pool: Pool): Dispatcher =>
  pool.compose((dispatch) => (request, handler) => {
    const { origin, host } = new URL(String(request.origin))
    const headers = Object.assign({ host }, request.headers, proxy.headers)
    return dispatch({ ...request, origin: proxy.url.origin, path: origin + request.path, headers }, handler)
  })

/**
 * Under the guard the proxy is given the address that was checked here, and never a name, which its own DNS could
 * answer differently. Undici's `ProxyAgent` cannot do that and still verify the name.
 */
const tunnelling =
  (proxy: Proxy, pool: Pool, secure: Dial, guarded: boolean): Dial =>
  async (target) => {
    const host = guarded ? await publicAddressOf(bare(target.hostname)) : bare(target.hostname)
    const path = `${isIPv6(host) ? `[${host}]` : host}:${portOf(target)}`
    const headers = { ...proxy.headers, host: path }
    const request = { origin: proxy.url.origin, path, headers, headersTimeout: TUNNEL_MS }
    const { statusCode, socket } = await pool.connect(request)
    socket.on("error", () => undefined)
    if (statusCode >= 300 || !(socket instanceof Socket)) {
      socket.destroy()
      throw new Error(statusCode === 407 ? PROXY_LOGIN : `it answered HTTP ${statusCode}`)
    }
    return target.protocol === "https:" ? secure({ ...target, httpSocket: socket }) : socket
  }

const makeDispatcher = ({ proxy, secure, guarded }: Way, tls: HttpOptions["tls"]): Dispatcher => {
  if (!proxy) return new Agent({ ...PATIENT, connect: connectorOf(dialler(tls, guarded), "") })
  const pool = poolAt(proxy, tls, guarded)
  if (!secure && !guarded) return forwarding(proxy, pool)
  const dial = tunnelling(proxy, pool, dialler(tls, false), guarded)
  return new Agent({ ...PATIENT, connect: connectorOf(dial, ` through the proxy ${proxy.url.host}`) })
}

const SHARED = {}
const dispatchers = new WeakMap<object, Map<string, Dispatcher>>()

/**
 * A pool of keep-alive sockets, whose idle ones do not keep the process alive. A definition with a `tls` or a `proxy`
 * of its own shares none, and its pools are collected with it.
 */
export const dispatcherFor = (options: HttpOptions, way: Way): Dispatcher => {
  const owner = options.tls || options.proxy ? options : SHARED
  const owned = dispatchers.get(owner) ?? new Map<string, Dispatcher>()
  const key = JSON.stringify(way)
  const dispatcher = owned.get(key) ?? makeDispatcher(way, options.tls)
  dispatchers.set(owner, owned.set(key, dispatcher))
  return dispatcher
}
