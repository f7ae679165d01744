import * as Schema from "effect/Schema"

export const isWebUrl = (url: string | undefined): boolean => /^https?:\/\//i.test(url ?? "")

const WebUrl = Schema.String.check(
  Schema.makeFilter((url) => (isWebUrl(url) && URL.canParse(url)) || "it must be a valid http:// or https:// address"),
)

const HeaderMap = Schema.Record(Schema.String, Schema.String).check(
  Schema.makeFilter((headers) => {
    const bad = Object.entries(headers).find(
      ([name, value]) => !/^[\w!#$%&'*+.^`|~-]+$/.test(name) || /[^\t -~\u0080-\u00ff]/.test(value.trim()),
    )
    return bad === undefined || `${JSON.stringify(bad[0])} has a character that an HTTP header cannot hold`
  }),
)

export const HttpOptions = Schema.Struct({ url: WebUrl, headers: Schema.optionalKey(HeaderMap) })

export type HttpOptions = typeof HttpOptions.Type
