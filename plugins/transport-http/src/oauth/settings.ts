import * as Schema from "effect/Schema"
import { WebUrl } from "../webUrl.js"

const DocumentUrl = Schema.String.check(
  Schema.makeFilter(
    (url) =>
      (/^https:\/\//i.test(url) && URL.canParse(url) && new URL(url).pathname !== "/") ||
      "it must be an https:// address with a path",
  ),
)

const Text = Schema.optionalKey(Schema.NonEmptyString)
const Scopes = Schema.optionalKey(Schema.Union([Schema.String, Schema.Array(Schema.String)]))
const algorithms = ["RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512"] as const

export const OAuthSettings = Schema.Struct({
  grantType: Schema.optionalKey(Schema.Literals(["authorization_code", "client_credentials"])),
  clientId: Text,
  clientSecret: Text,
  privateKey: Text,
  algorithm: Schema.optionalKey(Schema.Literals(algorithms)),
  clientMetadataUrl: Schema.optionalKey(DocumentUrl),
  issuer: Schema.optionalKey(WebUrl),
  redirectUri: Schema.optionalKey(WebUrl),
  scope: Scopes,
  scopes: Scopes,
}).check(
  Schema.makeFilter(({ grantType, clientId, clientSecret, privateKey }) => {
    const proofs = [clientSecret, privateKey].filter((proof) => proof !== undefined).length
    if (proofs === 2) return "give clientSecret or privateKey, and not both"
    if (proofs === 1 && clientId === undefined) return "a clientSecret or privateKey needs a clientId"
    if (grantType !== "client_credentials" || proofs === 1) return true
    return "client_credentials needs a clientId, with a clientSecret or privateKey"
  }),
)

export type OAuthSettings = typeof OAuthSettings.Type
