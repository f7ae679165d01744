import * as Schema from "effect/Schema"
import { OAuthSettings } from "./oauth/settings.js"
import { WebUrl } from "./webUrl.js"

const HeaderMap = Schema.Record(Schema.String, Schema.String).check(
  Schema.makeFilter((headers) => {
    const bad = Object.entries(headers).find(
      ([name, value]) => !/^[\w!#$%&'*+.^`|~-]+$/.test(name) || /[^\t -~\u0080-\u00ff]/.test(value.trim()),
    )
    return bad === undefined || `${JSON.stringify(bad[0])} has a character that an HTTP header cannot hold`
  }),
)

const pem = (label: RegExp, what: string) =>
  Schema.optionalKey(
    Schema.String.check(
      Schema.makeFilter(
        (text) => label.test(text) || `it must be ${what} as PEM text. For a file, write \${file:path}`,
      ),
    ),
  )

const CERTIFICATE = /-----BEGIN (?:TRUSTED |X509 )?CERTIFICATE-----/

const Tls = Schema.Struct({
  ca: pem(CERTIFICATE, "one or more certificates"),
  cert: pem(CERTIFICATE, "a certificate"),
  key: pem(/-----BEGIN (?:RSA |EC )?PRIVATE KEY-----(?!\s*Proc-Type)/, "a private key with no passphrase,"),
}).check(
  Schema.makeFilter(
    ({ cert, key }) => (cert === undefined) === (key === undefined) || "give both cert and key, or neither",
  ),
)

export const HttpOptions = Schema.Struct({
  url: WebUrl,
  headers: Schema.optionalKey(HeaderMap),
  oauth: Schema.optionalKey(Schema.Union([Schema.Boolean, OAuthSettings])),
  proxy: Schema.optionalKey(Schema.Union([WebUrl, Schema.Literal(false)])),
  tls: Schema.optionalKey(Tls),
})

export type HttpOptions = typeof HttpOptions.Type

export type Kind = "http" | "sse"
