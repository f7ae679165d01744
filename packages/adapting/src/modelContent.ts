import { type CallToolResult, exactJson, isPlainObject, own } from "@mcpstore/kernel/contracts"

/** `file` is a PDF. */
export type MediaKind = "image" | "audio" | "file"

export const mediaKinds: ReadonlyArray<MediaKind> = ["image", "audio", "file"]

/** A piece of a tool's result, as a model can take it. `data` is base64. */
export type ModelPart =
  | { readonly type: "text"; readonly text: string }
  | { readonly type: MediaKind; readonly data: string; readonly mimeType: string }

const text = (value: string): ModelPart => ({ type: "text", text: value })

/** For the parts of a marked result. A model that is shown a rounded id sends a wrong one back. */
const asJson = (value: unknown, replace?: (key: string, item: unknown) => unknown): string =>
  exactJson.unmarkText(JSON.stringify(value, replace) ?? "null")

const textAt = (value: unknown, key: string): string | undefined => {
  const found = own(value, key)
  return typeof found === "string" ? found : undefined
}

/** One part of a type that a provider does not read fails the whole request, so only these are ever sent. */
const kindOf = (mimeType: string): MediaKind | undefined => {
  if (/^image\/(png|jpeg|gif|webp)$/.test(mimeType)) return "image"
  if (mimeType.startsWith("audio/")) return "audio"
  return mimeType === "application/pdf" ? "file" : undefined
}

const binaryPart = (data: string, source: unknown, media: ReadonlyArray<MediaKind>): ModelPart => {
  const [declared = ""] = (textAt(source, "mimeType") || "application/octet-stream").split(";", 1)
  const mimeType = declared.trim().toLowerCase().replace("image/jpg", "image/jpeg")
  if (/^text\/|[/+](json|xml|yaml)$/.test(mimeType)) return text(Buffer.from(data, "base64").toString())
  const kind = kindOf(mimeType)
  if (kind && media.includes(kind) && data !== "") return { type: kind, data, mimeType }
  return text(`[Not shown: ${mimeType}, ${Buffer.byteLength(data, "base64")} bytes]`)
}

const resourceParts = (resource: unknown, media: ReadonlyArray<MediaKind>): Array<ModelPart> => {
  const heading = `[Resource: ${textAt(resource, "uri") ?? "no URI"}]`
  const blob = textAt(resource, "blob")
  const body = blob === undefined ? text(textAt(resource, "text") ?? "") : binaryPart(blob, resource, media)
  return body.type === "text" ? [text(`${heading}\n${body.text}`)] : [text(heading), body]
}

/** A link is given as words. As a URL part, the framework or the provider would try to fetch it. */
const linkPart = (link: unknown): ModelPart => {
  const facts = [textAt(link, "title") ?? textAt(link, "name"), textAt(link, "mimeType"), textAt(link, "description")]
  return text(`[Resource link: ${textAt(link, "uri") ?? "no URI"}] ${facts.filter(Boolean).join(", ")}`.trimEnd())
}

const partsOf = (block: unknown, media: ReadonlyArray<MediaKind>): Array<ModelPart> => {
  const type = own(block, "type")
  const body = textAt(block, type === "text" ? "text" : "data")
  if (type === "text" && body !== undefined) return [text(body)]
  if (type === "resource") return resourceParts(own(block, "resource"), media)
  if (type === "resource_link") return [linkPart(block)]
  if (body !== undefined && (type === "image" || type === "audio" || textAt(block, "mimeType")))
    return [binaryPart(body, block, media)]
  return block === null ? [] : [text(typeof block === "string" ? block : asJson(block))]
}

/** Servers should repeat structured content as text, and the model need not read it twice. */
const isRestated = (structured: unknown, blocks: ReadonlyArray<unknown>): boolean => {
  const texts = blocks.map((block) => textAt(block, "text")?.trim()).filter((body) => body !== undefined)
  if (texts.length === 0) return false
  if (texts.some((body) => /^(\{\s*["}]|\[\s*["{[\]])/.test(body) && /[}\]]/.test(body.slice(-1)))) return true
  const said = new Set(texts)
  return (isPlainObject(structured) ? Object.values(structured) : [structured]).every(
    (value) => said.has(asJson(value)) || (typeof value === "string" && said.has(value.trim())),
  )
}

/** Some servers repeat an image's base64 in their structured content, where it would only burn tokens. */
const structuredPart = (structured: unknown, blocks: ReadonlyArray<unknown>): ModelPart => {
  const binaries = new Set(blocks.map((block) => textAt(block, "data") || textAt(own(block, "resource"), "blob")))
  const hide = (_: string, value: unknown): unknown =>
    typeof value === "string" && binaries.has(value) ? "[binary data]" : value
  return text(asJson(structured, hide))
}

/**
 * What a model should be shown of a tool's result: at least one part, and none that is blank.
 * Media of a kind that is not in `media` is replaced by a line that names its type and size.
 */
export const modelContent = (
  result: CallToolResult,
  media: ReadonlyArray<MediaKind> = mediaKinds,
): Array<ModelPart> => {
  const { content, structuredContent, isError } = exactJson.mark(result)
  const parts = content.flatMap((block) => partsOf(block, media))
  if (structuredContent !== undefined && structuredContent !== null && !isRestated(structuredContent, content))
    parts.push(structuredPart(structuredContent, content))
  const shown = parts.filter((part) => part.type !== "text" || /\S/.test(part.text))
  if (shown.length > 0) return shown
  return [text(isError === true ? "The tool failed and gave no reason." : "The tool gave no output.")]
}

export const modelText = (result: CallToolResult): string =>
  modelContent(result, [])
    .map((part) => (part.type === "text" ? part.text : ""))
    .join("\n")
