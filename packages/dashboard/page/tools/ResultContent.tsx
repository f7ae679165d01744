import type { CallToolResult } from "@mcpstore/schemas"
import { isObject } from "../data/json.js"
import { asJson } from "../format.js"
import { Output } from "../parts/Output.js"

/** An image element runs no script and loads nothing, even when it shows SVG. */
const Media = ({ mimeType, data }: { readonly mimeType: string; readonly data: string }) => {
  const source = `data:${mimeType};base64,${data}`
  if (mimeType.startsWith("image/")) return <img class="picture" src={source} alt={`Result of type ${mimeType}`} />
  if (mimeType.startsWith("audio/")) return <audio controls src={source} />
  return <p class="muted">Binary data of type {mimeType}. The raw result has it as base64.</p>
}

/** A block, or the resource in one. Results come as the server sent them, so a block may have any shape. */
const Block = ({ block }: { readonly block: unknown }) => {
  const { text, mimeType, blob, data = blob, resource } = isObject(block) ? block : {}
  if (typeof text === "string") return <Output text={text} />
  if (typeof data === "string" && typeof mimeType === "string") return <Media mimeType={mimeType} data={data} />
  if (isObject(resource) && typeof resource.uri === "string")
    return (
      <>
        <code>{resource.uri}</code>
        <Block block={resource} />
      </>
    )
  // A link is shown, never made into one: its address is the server's to choose.
  return <Output text={asJson(block)} />
}

export const ResultContent = ({ result: { content, structuredContent } }: { readonly result: CallToolResult }) => (
  <>
    {content.map((block, index) => (
      <Block key={index} block={block} />
    ))}
    {structuredContent !== undefined && <h3>Structured content</h3>}
    {structuredContent !== undefined && <Output text={asJson(structuredContent)} />}
    {content.length === 0 && structuredContent === undefined && <p class="muted">The result is empty.</p>}
  </>
)
