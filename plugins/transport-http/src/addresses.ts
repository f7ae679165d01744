import ipaddr from "ipaddr.js"

/** Whether an IP address is on the public internet. One that wraps an IPv4 address is judged by that, or refused. */
export const isPublicAddress = (address: string): boolean => {
  if (!ipaddr.isValid(address)) return false
  const parsed = ipaddr.process(address)
  return parsed.range() === "unicast" && (parsed.kind() === "ipv4" || parsed.match(ipaddr.parseCIDR("2000::/3")))
}
