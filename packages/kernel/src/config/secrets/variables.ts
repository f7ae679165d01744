import { readFileSync, statSync } from "node:fs"
import { homedir } from "node:os"
import { basename, resolve, sep } from "node:path"
import { limits } from "../../model/limits.js"
import { mapStrings, type Path } from "../../model/json.js"
import { quote } from "../../model/suggest.js"

export interface VariableSource {
  readonly env: Readonly<Record<string, string | undefined>>
  readonly baseDir: string
  /** The text of the file at an absolute path, or nothing if it cannot be read. */
  readonly readFile: (path: string) => string | undefined
}

export interface Unresolved {
  readonly path: Path
  readonly message: string
}

export interface Expansion {
  readonly value: unknown
  /** The values that variables stood for. */
  readonly secrets: ReadonlyArray<string>
  readonly unresolved: ReadonlyArray<Unresolved>
}

type Answer = { readonly text: string; readonly secret: boolean } | { readonly problem: string }

const PLACEHOLDER = /\$\$\{|\$\{\{[^{}]*\}\}|\$\{([^{}]*)\}|\$\{|\{(env:[^{}]+|file:[^{}]+)\}|\{\{LIBRECHAT_\w+\}\}/g
const VARIABLE = /^(?:env:)?([A-Za-z_]\w*)(?::-(.*))?$/s

export const hasVariables = (text: string): boolean => text.search(PLACEHOLDER) >= 0

/** The text with its placeholders left out, apart from their defaults. */
export const literalPart = (text: string): string =>
  text.replace(PLACEHOLDER, (whole, body?: string) =>
    whole === "$${" ? whole : (VARIABLE.exec(body ?? "")?.[2] ?? ""),
  )

export const expandHome = (path: string): string => path.replace(/^~(?=$|[\\/])/, () => homedir())

export const resolvePath = (baseDir: string, path: string): string => resolve(baseDir, expandHome(path))

export const readInput = (path: string): string | undefined => {
  try {
    const stats = statSync(path)
    return stats.isFile() && stats.size <= limits.configBytes ? new TextDecoder().decode(readFileSync(path)) : undefined
  } catch {
    return undefined
  }
}

/** Only a form that names a value is quoted: any other may be part of a password, or hold a default. */
const unanswerable = (placeholder: string): string => {
  const [, name] = /^(?:\$\{(?:input|config|command):|\$\{\{ *\w+\.|\{\{)([\w.-]+) *\}+$/.exec(placeholder) ?? []
  if (name === undefined)
    return 'has a "${" that starts no variable. Use ${NAME} or ${file:path}, or "$${" for the text.'
  const variable = name.toUpperCase().replace(/\W|^(?=\d)/g, "_")
  return `uses ${quote(placeholder)}, which only another client can answer. Write \${${variable}} and set that variable, or use \${file:path}.`
}

const answer = (whole: string, body: string | undefined, source: VariableSource): Answer => {
  if (whole === "$${") return { text: "${", secret: false }
  if (whole === "${") return { problem: 'has a "${" that is not closed, or holds another. Write "$${" for the text.' }
  if (body === "workspaceFolder" || body === "workspaceRoot") return { text: source.baseDir, secret: false }
  if (body === "workspaceFolderBasename") return { text: basename(source.baseDir), secret: false }
  if (body === "pathSeparator" || body === "/") return { text: sep, secret: false }
  if (body === "userHome") return { text: homedir(), secret: false }
  if (body?.startsWith("file:")) {
    const path = resolvePath(source.baseDir, body.slice("file:".length))
    const text = source.readFile(path)
    if (text === undefined) return { problem: `needs the file ${path}, which cannot be read.` }
    return { text: text.replace(/\r?\n$/, ""), secret: true }
  }
  const [, name, fallback] = VARIABLE.exec(body ?? "") ?? []
  if (name === undefined) return { problem: unanswerable(whole) }
  const value = Object.hasOwn(source.env, name) ? source.env[name] : undefined
  if (fallback !== undefined && !value) return { text: fallback, secret: false }
  if (value !== undefined) return { text: value, secret: true }
  return { problem: `needs the variable ${name}, which is not set. Set it, or write \${${name}:-default}.` }
}

/** Replaces the variables in every string of `value`, once: what a variable holds is never expanded. */
export const expand = (value: unknown, source: VariableSource): Expansion => {
  const secrets: Array<string> = []
  const unresolved: Array<Unresolved> = []
  const expanded = mapStrings(value, (text, path) =>
    text.replace(PLACEHOLDER, (whole, braced?: string, bare?: string) => {
      const found = answer(whole, braced ?? bare, source)
      if ("problem" in found) return (unresolved.push({ path, message: found.problem }), whole)
      if (found.secret) secrets.push(found.text)
      return found.text
    }),
  )
  return { value: expanded, secrets, unresolved }
}
