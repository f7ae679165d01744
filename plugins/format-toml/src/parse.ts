import { FormatError, limits } from "@mcpstore/plugin"
import { parse as parseToml, TomlError } from "smol-toml"

const plain = (value: unknown, depth: number): unknown => {
  if (typeof value === "bigint") return Number(value)
  if (value instanceof Date) return value.toISOString()
  if (typeof value !== "object" || value === null) return value
  if (depth >= limits.configDepth)
    throw new FormatError({ message: `The file nests deeper than ${limits.configDepth} levels.` })
  if (Array.isArray(value)) return value.map((item) => plain(item, depth + 1))
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, plain(item, depth + 1)]))
}

const adviceFor = ({ message, line, column }: TomlError, text: string): string => {
  // The library's message goes on to quote the text, which may hold a secret.
  const reason = message.replace(/^Invalid TOML document: |\n.*/gs, "")
  const written = text.split("\n", line)[line - 1] ?? ""
  const near = written.slice(Math.max(0, column - 2), column + 1)
  if (/^(<{7}|={7}|>{7})/.test(written)) return "This is a git conflict marker. Resolve the merge."
  if (/[\u00a0\u200b\u3000]/.test(near))
    return "This is an invisible character, such as a non-breaking space. Type a plain space."
  if (/\r(?!$)/.test(written)) return "This line ends in a carriage return alone. Save the file with LF or CRLF."
  if (written.startsWith("```")) return "This is a Markdown code fence. Remove it."
  if (/[“”‘’]/.test(near)) return "This is a curly quote. Type a straight one."
  if (reason.includes("redefine")) return "This key or table is written twice. Remove or rename one."
  if (reason.includes("escape")) return "A backslash in double quotes must be doubled. Single quotes take it as it is."
  if (reason === "invalid value")
    return "This is not a valid value. Put text in quotes, and write true or false in lower case."
  return `This is not valid TOML: ${reason}.`
}

/** Dates become text. TOML has no `{}`, so a file of comments alone stands for that, and only a blank one has no content. */
export const parse = (text: string): unknown => {
  try {
    const table = parseToml(text, { integersAsBigInt: "asNeeded", maxDepth: limits.configDepth })
    return text.trim() === "" ? undefined : plain(table, 0)
  } catch (error) {
    if (!(error instanceof TomlError)) throw error
    throw new FormatError({ message: adviceFor(error, text), line: error.line, column: error.column })
  }
}
