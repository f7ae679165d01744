import { createHash, randomUUID } from "node:crypto"
import { exportJWK, generateKeyPair, SignJWT } from "jose"
import { listen, sendJson } from "../http/loopback.ts"

const newKey = async () => {
  const { publicKey, privateKey } = await generateKeyPair("ES256")
  return { privateKey, jwk: { ...(await exportJWK(publicKey)), kid: randomUUID() } }
}

/** An OpenID provider on loopback, whose login page approves at once as `ann`. A test steers it by its fields. */
export const startProvider = async () => {
  const logins = new Map()
  const { origin: issuer, requests } = await listen(async ({ path, query, body }, response) => {
    if (provider.down) return response.writeHead(503).end()
    if (path === "/.well-known/openid-configuration")
      return sendJson(response, 200, {
        issuer,
        jwks_uri: `${issuer}/keys`,
        authorization_endpoint: `${issuer}/authorize`,
        token_endpoint: `${issuer}/token`,
        registration_endpoint: `${issuer}/register`,
        response_types_supported: ["code"],
        subject_types_supported: ["public"],
        id_token_signing_alg_values_supported: ["ES256"],
        code_challenge_methods_supported: ["S256"],
      })
    if (path === "/keys") return sendJson(response, 200, { keys: [provider.key.jwk] })
    if (path === "/register") return sendJson(response, 201, { ...JSON.parse(body), client_id: "editor" })
    if (path === "/authorize") {
      const code = randomUUID()
      logins.set(code, query)
      return response.writeHead(302, { location: `${query.get("redirect_uri")}?code=${code}` }).end()
    }
    const form = new URLSearchParams(body)
    const login = logins.get(form.get("code"))
    const proof = createHash("sha256")
      .update(form.get("code_verifier") ?? "")
      .digest("base64url")
    if (path !== "/token" || proof !== login?.get("code_challenge")) return response.writeHead(404).end()
    return sendJson(response, 200, {
      token_type: "Bearer",
      access_token: await provider.sign({ aud: login.get("resource") }),
    })
  })
  const provider = {
    issuer,
    requests,
    down: false,
    key: await newKey(),
    rotate: async () => void (provider.key = await newKey()),
    sign: (claims, { privateKey, jwk } = provider.key) =>
      new SignJWT({
        iss: issuer,
        sub: "ann",
        groups: ["helpdesk"],
        exp: Math.floor(Date.now() / 1000) + 600,
        ...claims,
      })
        .setProtectedHeader({ alg: "ES256", kid: jwk.kid })
        .sign(privateKey),
    stranger: newKey,
  }
  return provider
}
