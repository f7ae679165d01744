import { FormatError, limits, positionsIn } from "@mcpstore/plugin"
import { printParseErrorCode, visit } from "jsonc-parser"

export const syntax = { allowTrailingComma: true, allowEmptyContent: true }

const advice: Readonly<Record<string, string>> = {
  InvalidSymbol: "This is not JSON. Put keys and text in straight double quotes.",
  InvalidNumberFormat: "This is not a valid number.",
  PropertyNameExpected: "Expected a key in double quotes.",
  ValueExpected: "Expected a value.",
  ColonExpected: 'Expected ":" after the key.',
  CommaExpected: 'Expected "," before this.',
  CloseBraceExpected: 'Expected "}" to close the map.',
  CloseBracketExpected: 'Expected "]" to close the list.',
  EndOfFileExpected: "Expected the end of the file. Look for a bracket too many above.",
  UnexpectedEndOfComment: 'This comment is never closed with "*/".',
  UnexpectedEndOfString: "This text is never closed with a double quote.",
  InvalidEscapeCharacter: "A backslash must be doubled, as in C:\\\\Users.",
  InvalidUnicode: "A backslash must be doubled, as in C:\\\\users, unless four hex digits follow its u.",
  InvalidCharacter: "Text cannot hold a raw tab or line break. Write \\t or \\n.",
}

const adviceAt = (text: string, offset: number, code: string): string => {
  const rest = text.slice(offset, offset + 7)
  if (/^(<{7}|={7}|>{7})/.test(rest)) return "This is a git conflict marker. Resolve the merge."
  if (rest.startsWith("```")) return "This is a Markdown code fence. Remove it."
  if (/^[\u00a0\u200b\u3000]/.test(rest))
    return "This is an invisible character, such as a non-breaking space. Type a plain space."
  return advice[code] ?? "This is not valid JSON."
}

type Open = Array<unknown> | { readonly entries: Map<string, unknown>; key: string }

/** A key's closing quote, and whatever looks like one within a text. */
const KEY_END = /"\s*:/g

const keysIn = (value: unknown, depth: number): number => {
  if (typeof value !== "object" || value === null) return 0
  if (depth >= limits.configDepth) return NaN
  if (Array.isArray(value)) return value.reduce<number>((sum, item) => sum + keysIn(item, depth + 1), 0)
  return Object.keys(value).reduce((sum, key) => sum + 1 + keysIn(Reflect.get(value, key), depth + 1), 0)
}

/** The platform's parser is several times faster. Its answer counts only if it has lost no key to a repeated one. */
const parseStrict = (text: string): unknown => {
  try {
    const value: unknown = JSON.parse(text)
    return keysIn(value, 0) === (text.match(KEY_END)?.length ?? 0) ? value : undefined
  } catch {
    return undefined
  }
}

/** Parses JSON with comments and trailing commas. It stops at the first error, a repeated key included. */
export const parse = (text: string): unknown => parseStrict(text) ?? parseLenient(text)

const parseLenient = (text: string): unknown => {
  const stack: Array<Open> = []
  let root: unknown

  const fail = (message: string, offset: number): never => {
    throw new FormatError({ message, ...positionsIn(text.slice(0, offset))(offset) })
  }
  const add = (value: unknown): void => {
    const parent = stack.at(-1)
    if (parent === undefined) root = value
    else if (Array.isArray(parent)) parent.push(value)
    else parent.entries.set(parent.key, value)
  }
  const open = (container: Open, offset: number): void => {
    if (stack.push(container) > limits.configDepth)
      fail(`The file nests deeper than ${limits.configDepth} levels.`, offset)
  }
  const close = (): void => {
    const container = stack.pop()
    add(container && "key" in container ? Object.fromEntries(container.entries) : container)
  }

  visit(
    text,
    {
      onObjectBegin: (offset) => open({ entries: new Map(), key: "" }, offset),
      onArrayBegin: (offset) => open([], offset),
      onObjectEnd: close,
      onArrayEnd: close,
      onLiteralValue: add,
      onObjectProperty: (key, offset) => {
        const parent = stack.at(-1)
        if (parent === undefined || Array.isArray(parent)) return
        if (parent.entries.has(key))
          fail(`The key ${JSON.stringify(key.slice(0, 100))} is written twice. Remove or rename one.`, offset)
        parent.key = key
      },
      onError: (code, offset) => fail(adviceAt(text, offset, printParseErrorCode(code)), offset),
    },
    syntax,
  )
  return root
}
