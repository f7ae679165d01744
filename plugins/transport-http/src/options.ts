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

export const HttpOptions = Schema.Struct({
  url: WebUrl,
  headers: Schema.optionalKey(HeaderMap),
  oauth: Schema.optionalKey(Schema.Union([Schema.Boolean, OAuthSettings])),
})

export type HttpOptions = typeof HttpOptions.Type

export type Kind = "http" | "sse"
