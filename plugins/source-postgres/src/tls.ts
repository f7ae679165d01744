import { existsSync, readFileSync } from "node:fs"
import { type ConnectionOptions, rootCertificates } from "node:tls"
import type { DatabaseUrl } from "./url.js"

/** Where Debian, Red Hat, SUSE, and Alpine or macOS keep the certificates that they trust. */
const BUNDLES = [
  "/etc/ssl/certs/ca-certificates.crt",
  "/etc/pki/tls/certs/ca-bundle.crt",
  "/etc/ssl/ca-bundle.pem",
  "/etc/ssl/cert.pem",
]

const UNTRUSTED = /^(?:DEPTH_ZERO_SELF_SIGNED_CERT|SELF_SIGNED_CERT_IN_CHAIN|UNABLE_TO_(?:VERIFY_LEAF|GET_ISSUER))/

const textIn = (file: string | null): string | undefined => (file ? readFileSync(file, "utf8") : undefined)

/** Verifies the server against the machine's certificates and Node's. */
export const systemTls = ({ cert, key }: NonNullable<DatabaseUrl["system"]>): ConnectionOptions => {
  const { SSL_CERT_FILE, NODE_EXTRA_CA_CERTS } = process.env
  const files = [SSL_CERT_FILE || BUNDLES.find((file) => existsSync(file)), NODE_EXTRA_CA_CERTS]
  const trusted = files.flatMap((file) => (file && existsSync(file) ? [readFileSync(file, "utf8")] : []))
  return { ca: [...rootCertificates, ...trusted], cert: textIn(cert), key: textIn(key) }
}

/** The driver's words about TLS, with their cause and the change to the URL that mends it. */
export const explainTls = (message: string, code: unknown): string => {
  if (UNTRUSTED.test(String(code))) {
    return (
      `its TLS certificate is not trusted (${message}). Unlike in psql, sslmode=require verifies it too. ` +
      "Put sslrootcert=FILE in the URL to trust it, or sslmode=no-verify to encrypt without verifying"
    )
  }
  if (code === "ERR_TLS_CERT_ALTNAME_INVALID") {
    return (
      `its TLS certificate is for another name (${message.trim()}). Connect by that name, or put ` +
      "uselibpqcompat=true&sslmode=verify-ca with sslrootcert=FILE in the URL to check only who signed it"
    )
  }
  if (message === "The server does not support SSL connections")
    return "it offers no TLS, and unlike in psql sslmode=prefer needs that too. To do without, put sslmode=disable in the URL"
  if (code === "28000" && /no encryption|SSL off/.test(message))
    return `${message}. If it takes only TLS, put sslmode=verify-full in the URL`
  if (code === "ENOENT" && message.includes("open '"))
    return `a file that the URL names for TLS is missing (${message})`
  return message
}
