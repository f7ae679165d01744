import type { OAuthSettings } from "./settings.js"

const clientHint = ({ privateKey, keyId, clientSecret }: OAuthSettings): string | undefined => {
  if (privateKey !== undefined) return keyId === undefined ? "If the key has an id, set oauth.keyId" : undefined
  return clientSecret && "If the secret is right, set oauth.tokenEndpointAuthMethod to how the provider takes it"
}

const hintFor = (refusal: string, settings: OAuthSettings): string | undefined => {
  if (/invalid_client\b/.test(refusal)) return clientHint(settings)
  if (/token_endpoint_auth_method/.test(refusal)) return "To choose the method, set oauth.tokenEndpointAuthMethod"
  if (/invalid_scope/.test(refusal)) return "To ask for another scope, set oauth.scope"
  if (/invalid_target|invalid_resource|\bresource\b(?![ =]owner|=)/i.test(refusal))
    return "To ask for another resource or none, set oauth.resource"
  if (/consent|\bprompt\b/i.test(refusal)) return "To choose whether it asks for consent, set oauth.prompt"
  if (/redirect[ _]ur[il](?!=)/i.test(refusal))
    return "To come back elsewhere, set oauth.redirectUri or oauth.callbackPort"
  return /code_challenge|pkce/i.test(refusal) ? "To use PKCE or do without, set oauth.pkce" : undefined
}

/** An authorization server's refusal, with the setting that may get past it. */
export const withHint = (refusal: string, settings: OAuthSettings): string => {
  const hint = hintFor(refusal, settings)
  return hint ? `${refusal.replace(/\.$/, "")}. ${hint}` : refusal
}
