import { lookup } from "node:dns"
import { isIP, type LookupFunction } from "node:net"
import ipaddr from "ipaddr.js"

/** A URL's hostname as a socket takes it: an IPv6 address has no brackets. */
export const bare = (hostname: string): string => hostname.replace(/^\[|\]$/g, "")

/** Whether an IP address is on the public internet. One that wraps an IPv4 address is judged by that, or refused. */
export const isPublicAddress = (address: string): boolean => {
  if (!ipaddr.isValid(address)) return false
  const parsed = ipaddr.process(address)
  return parsed.range() === "unicast" && (parsed.kind() === "ipv4" || parsed.match(ipaddr.parseCIDR("2000::/3")))
}

/** Whether a URL's hostname means this machine, by its spelling alone. */
export const isLoopback = (hostname: string): boolean => {
  const host = bare(hostname)
  if (isIP(host) === 0) return /(?:^|\.)localhost\.?$/.test(host)
  return ["loopback", "unspecified"].includes(ipaddr.process(host).range())
}

const refusal = (host: string): Error => new Error(`${host} is not a public address, and this host allows no other`)

/** A socket looks up no IP address, so `publicLookup` never sees one. */
export const requirePublicLiteral = (host: string): void => {
  if (isIP(host) !== 0 && !isPublicAddress(host)) throw refusal(host)
}

/** The socket connects to exactly the addresses that were checked here, so a second DNS answer cannot differ. */
export const publicLookup: LookupFunction = (hostname, options, callback) =>
  lookup(hostname, options, (error, found, family) => {
    const addresses = typeof found === "string" ? [found] : (found ?? []).map(({ address }) => address)
    callback(error ?? (addresses.every(isPublicAddress) ? null : refusal(hostname)), found, family)
  })

/** One address of a host that has only public ones. A proxy may have no IPv6 route, so IPv4 is preferred. */
export const publicAddressOf = (host: string): Promise<string> =>
  new Promise((resolve, reject) => {
    requirePublicLiteral(host)
    if (isIP(host) !== 0) return resolve(host)
    publicLookup(host, { all: true }, (error, found) => {
      const addresses = Array.isArray(found) ? found : []
      const chosen = addresses.find(({ family }) => family === 4) ?? addresses[0]
      if (error || !chosen) reject(error ?? refusal(host))
      else resolve(chosen.address)
    })
  })
