// Reads the editor's text. The daemon judges what is inside each section.
import { findNodeAtLocation, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser"
import type { Config } from "@mcpstore/schemas"
import { type JsonObject, membersOf, parseObject } from "../data/json.js"

export const sections = ["mcpServers", "mcpstore", "clients", "agents"] as const

export type Path = ReadonlyArray<string | number>

/** A problem, and the stretch of text that has it. */
export interface Mark {
  readonly from: number
  readonly to: number
  readonly severity: "error" | "warning"
  readonly message: string
}

const advice: Readonly<Record<string, string>> = {
  InvalidCommentToken: "Comments belong in the files. Those that are there stay.",
  InvalidSymbol: "This is not JSON. Put keys and text in straight double quotes.",
  PropertyNameExpected: "Expected a key in double quotes.",
  ValueExpected: "Expected a value.",
  ColonExpected: 'Expected ":" after the key.',
  CommaExpected: 'Expected "," before this.',
  CloseBraceExpected: 'Expected "}" to close the map.',
  CloseBracketExpected: 'Expected "]" to close the list.',
  UnexpectedEndOfString: "This text is never closed with a double quote.",
  InvalidEscapeCharacter: "A backslash must be doubled.",
}

const errorAt = ({ offset, length }: Pick<Node, "offset" | "length">, message: string): Mark => ({
  from: offset,
  to: offset + length,
  severity: "error",
  message,
})

const syntaxMark = (text: string, error: ParseError): Mark => {
  const before = text.slice(0, error.offset).trimEnd()
  if (before.endsWith(",") && /[}\]]/.test(text.charAt(error.offset)))
    return errorAt({ offset: before.length - 1, length: 1 }, "Remove this comma, since nothing follows it.")
  return errorAt(error, advice[printParseErrorCode(error.error)] ?? "This is not valid JSON.")
}

const keysOf = (node: Node): Array<Node> =>
  node.type === "object" ? (node.children ?? []).flatMap(({ children }) => children?.[0] ?? []) : []

const repeatedKeys = (node: Node): Array<Mark> => {
  const seen = new Set<unknown>()
  const repeated = keysOf(node).filter(({ value }) => seen.size === seen.add(value).size)
  return [
    ...repeated.map((key) =>
      errorAt(key, `The key ${JSON.stringify(key.value)} is written twice. Remove or rename one.`),
    ),
    ...(node.children ?? []).flatMap(repeatedKeys),
  ]
}

const sectionMarks = (root: Node): Array<Mark> => {
  const strays = keysOf(root).filter(({ value }) => !sections.includes(value))
  if (strays.length > 0)
    return strays.map((key) => errorAt(key, `"${key.value}" is no section. The sections are ${sections.join(", ")}.`))
  return sections.flatMap((name) => {
    const node = findNodeAtLocation(root, [name])
    const message = `"${name}" must be there, as an object. Write {} to empty it.`
    return node?.type === "object" ? [] : [errorAt(node ?? { offset: root.offset, length: 1 }, message)]
  })
}

/** What keeps the text from being a config at all. */
export const problemsIn = (text: string): Array<Mark> => {
  const errors: Array<ParseError> = []
  const root = parseTree(text, errors, { disallowComments: true })
  if (errors[0] || !root) return errors.slice(0, 1).map((error) => syntaxMark(text, error))
  return [...sectionMarks(root), ...repeatedKeys(root)]
}

/** Finds the key or item at a path, or the nearest that exists. */
export const locator = (text: string): ((path: Path) => Pick<Mark, "from" | "to">) => {
  const root = parseTree(text)
  const locate = (path: Path): Pick<Mark, "from" | "to"> => {
    if (!root || path.length === 0) return { from: 0, to: 0 }
    const node = findNodeAtLocation(root, [...path])
    if (!node) return locate(path.slice(0, -1))
    const { offset, length } = (node.parent?.type === "property" && node.parent.children?.[0]) || node
    return { from: offset, to: offset + length }
  }
  return locate
}

export const lineAt = (text: string, offset: number): number => text.slice(0, offset).split("\n").length

/** For a text that has no problems. */
export const parseConfig = (text: string): Config => {
  const value = parseObject(text)
  const section = (name: (typeof sections)[number]): JsonObject => Object.fromEntries(membersOf(value[name]))
  return {
    mcpServers: section("mcpServers"),
    mcpstore: section("mcpstore"),
    clients: section("clients"),
    agents: section("agents"),
  }
}
