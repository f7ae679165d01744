import { lookup } from "node:dns"
import { isIP, type LookupFunction } from "node:net"
import { Agent, buildConnector } from "undici"
import { isPublicAddress } from "./addresses.js"

/** No connection was made, so the server saw nothing. */
export class NotConnected extends Error {}

const refusal = (host: string): Error => new Error(`${host} is not a public address, and this host allows no other`)

/** The socket connects to exactly the addresses that were checked here, so a second DNS answer cannot differ. */
const publicLookup: LookupFunction = (hostname, options, callback) =>
  lookup(hostname, options, (error, found, family) => {
    const addresses = typeof found === "string" ? [found] : (found ?? []).map(({ address }) => address)
    callback(error ?? (addresses.every(isPublicAddress) ? null : refusal(hostname)), found, family)
  })

const describe = (error: Error): string =>
  error instanceof AggregateError ? error.errors.map(describe).join(", ") : error.message

const makeAgent = (privateNetwork: boolean): Agent => {
  const connect = buildConnector(privateNetwork ? {} : { lookup: publicLookup })
  return new Agent({
    // The store's own timeouts apply, and a stream may be silent for hours.
    headersTimeout: 0,
    bodyTimeout: 0,
    connect: (options, callback) => {
      const fail = (error: Error): void => callback(new NotConnected(`could not connect: ${describe(error)}`), null)
      const host = options.hostname.replace(/^\[|\]$/g, "")
      if (!privateNetwork && isIP(host) !== 0 && !isPublicAddress(host))
        return queueMicrotask(() => fail(refusal(host)))
      connect(options, (error, socket) => (error ? fail(error) : callback(null, socket)))
    },
  })
}

const agents = new Map<boolean, Agent>()

/** The pool of keep-alive connections for a network policy. Idle ones do not keep the process alive. */
export const dispatcherFor = (privateNetwork: boolean): Agent => {
  const agent = agents.get(privateNetwork) ?? makeAgent(privateNetwork)
  agents.set(privateNetwork, agent)
  return agent
}
