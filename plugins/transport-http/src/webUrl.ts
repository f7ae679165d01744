import * as Schema from "effect/Schema"

export const isWebUrl = (url: string | undefined): boolean => /^https?:\/\//i.test(url ?? "")

export const WebUrl = Schema.String.check(
  Schema.makeFilter((url) => (isWebUrl(url) && URL.canParse(url)) || "it must be a valid http:// or https:// address"),
)
