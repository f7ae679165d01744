import type { ConnectionDefinition } from "./definition.js"
import { mapStrings } from "./json.js"

export const MASK = "********"

/** Shorter values, such as `1` or `debug`, would mask ordinary words in free text. */
const SHORTEST_SECRET = 8

/** OAuth settings that are no credentials. */
export const publicOauthKeys: ReadonlySet<unknown> = new Set([
  "scope",
  "scopes",
  "grantType",
  "redirectUri",
  "clientMetadataUrl",
  "issuer",
  "algorithm",
  "resource",
  "tokenEndpointAuthMethod",
  "keyId",
  "prompt",
  "metadataUrl",
  "authorizationEndpoint",
  "tokenEndpoint",
  "registrationEndpoint",
])

/** Replaces the password, user and query values of a URL, which may still hold variables. */
export const mapUrlSecrets = (url: string, map: (secret: string) => string): string => {
  const queryAt = url.indexOf("?")
  const [address, query] = queryAt < 0 ? [url, ""] : [url.slice(0, queryAt), url.slice(queryAt)]
  return (
    address.replace(/(?<=:\/\/)[^/]+(?=@)/, (credentials) => map(credentials)) +
    query.replace(/(?<=[?&])([^=&?]*=)([^&]+)/g, (_, name: string, value: string) => name + map(value))
  )
}

/** The literal and resolved credentials in a connection whose variables have been resolved. */
export const secretsOf = (connection: ConnectionDefinition): Array<string> => {
  const secrets = [...Object.values(connection.env ?? {}), ...Object.values(connection.headers ?? {})]
  const keep = (secret: string): string => {
    secrets.push(secret)
    return secret
  }
  mapStrings(connection.oauth, (text, path) => (publicOauthKeys.has(path[0]) ? text : keep(text)))
  mapUrlSecrets(connection.url ?? "", (secret) => secret.split(":").map(keep).join(":"))
  return secrets
}

/** The ways a secret is likely to be written by a server that echoes it. */
const spellings = (secret: string): Array<string> => [
  secret,
  secret.replace(/^(Bearer|Basic|Token) +/i, ""),
  JSON.stringify(secret).slice(1, -1),
  new URLSearchParams({ _: secret }).toString().slice(2),
  new URLSearchParams(`_=${secret}`).get("_") ?? secret,
  ...secret.split(/\r?\n/),
]

/** Longest first, so that a secret that holds another is replaced whole. */
export const maskable = (secrets: Iterable<string>): Array<string> =>
  [...new Set([...secrets].flatMap(spellings))]
    .filter((secret) => secret.length >= SHORTEST_SECRET)
    .toSorted((a, b) => b.length - a.length || (a < b ? -1 : 1))

export type Redact = (text: string) => string

export const redactor = (secrets: Iterable<string>): Redact => {
  const known = maskable(secrets)
  return (text) => known.reduce((masked, secret) => masked.replaceAll(secret, MASK), text)
}
