import { readFileSync } from "node:fs"
import tls, { type SecureContext } from "node:tls"
import type { HttpOptions } from "../options.js"
import { NotConnected } from "./errors.js"

const UNTRUSTED = /SELF_SIGNED_CERT|UNABLE_TO_(?:VERIFY_LEAF_SIGNATURE|GET_ISSUER_CERT)/
const NOT_ACCEPTED = /^ERR_SSL_\S*ALERT_(CERTIFICATE_\w+|UNKNOWN_CA|BAD_CERTIFICATE|UNSUPPORTED_CERTIFICATE)$/

const codeOf = (error: Error): string => ("code" in error ? String(error.code) : "")

const extraRoots = (): Array<string> => {
  try {
    return [readFileSync(process.env.NODE_EXTRA_CA_CERTS ?? "", "utf8")]
  } catch {
    return []
  }
}

/** What is trusted when no `ca` is given. Node before 22.15 cannot list it. */
const defaultRoots = (): ReadonlyArray<string> =>
  "getCACertificates" in tls && typeof tls.getCACertificates === "function"
    ? tls.getCACertificates()
    : [...tls.rootCertificates, ...extraRoots()]

/** A `ca` is trusted beside the usual roots, since a private server often has a public identity provider. */
export const secureContextOf = ({ ca, cert, key }: NonNullable<HttpOptions["tls"]>): SecureContext => {
  try {
    return tls.createSecureContext({ ...(ca !== undefined && { ca: [...defaultRoots(), ca] }), cert, key })
  } catch (error) {
    const reason = describeFailure(error)
    const what = /mismatch/i.test(reason) ? "tls.key is not the key of tls.cert" : "tls.cert or tls.key cannot be read"
    throw new NotConnected(`could not connect: ${what} (${reason})`)
  }
}

/** Under TLS 1.3 a server turns a client's certificate down after the socket has connected, and reads no request. */
export const certificateRefusal = (error: Error): string | undefined => {
  const [, alert] = NOT_ACCEPTED.exec(codeOf(error)) ?? []
  const reason = alert?.toLowerCase().replaceAll("_", " ")
  return reason && `the server wants a client certificate that it trusts (${reason}). Check tls.cert and tls.key`
}

const MAY_WANT_ONE = "If the server wants a client certificate, check tls.cert and tls.key"

/** The server's alert is often lost as it hangs up, and then only a guess is left. */
export const hungUp = (error: unknown): unknown =>
  error instanceof Error && ["UND_ERR_SOCKET", "ECONNRESET", "EPIPE"].includes(codeOf(error))
    ? new Error(`${error.message}. ${MAY_WANT_ONE}`)
    : error

/** Why a connection failed, with the key that would mend it if there is one. */
export const describeFailure = (error: unknown): string => {
  if (!(error instanceof Error)) return String(error)
  if (error instanceof AggregateError) return error.errors.map(describeFailure).join(", ")
  if (UNTRUSTED.test(codeOf(error))) return `${error.message}. If it is from a private CA, give that as tls.ca`
  if (codeOf(error).endsWith("ALERT_HANDSHAKE_FAILURE")) return `the server ended the TLS handshake. ${MAY_WANT_ONE}`
  return certificateRefusal(error) ?? error.message
}
