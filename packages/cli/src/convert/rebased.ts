import { basename, isAbsolute, relative, resolve, sep } from "node:path"
import { expandHome, isList, isPlainObject, mapStrings, type PlainObject } from "@mcpstore/kernel"

/** The way from one folder to another: relative within a project, and absolute between unrelated places. */
const wayTo = (folder: string, from: string): string => {
  const way = relative(from, folder).split(sep)
  const related = way[0] !== ".." || way.every((part) => part === "..")
  return related ? way.join("/") : folder
}

const isFixed = (path: string): boolean => isAbsolute(expandHome(path)) || /^\$?\{/.test(path)

/** A definition from a file whose relative paths start at `from`, made to mean the same in one whose start at `to`. */
export const rebased = (definition: PlainObject, from: string, to: string): PlainObject => {
  if (resolve(from) === resolve(to)) return definition
  const way = wayTo(from, to)
  const moved = (path: string): string =>
    isFixed(path) ? path : path === "." ? way : `${way}/${path.replace(/^\.\//, "")}`
  const workspace = isAbsolute(way) ? way : `\${workspaceFolder}/${way}`

  const connection = (written: unknown): unknown => {
    if (!isPlainObject(written)) return written
    const { command, cwd = command === undefined ? undefined : ".", envFile, fallbacks } = written
    return {
      ...written,
      ...(typeof cwd === "string" && { cwd: moved(cwd) }),
      ...(typeof envFile === "string" && { envFile: moved(envFile) }),
      ...(isList(fallbacks) && { fallbacks: fallbacks.map(connection) }),
    }
  }
  const placeholders = /\$\$\{|\$\{(workspaceFolder|workspaceRoot|workspaceFolderBasename)\}|\{file:([^{}]+)\}/g
  const result = mapStrings(connection(definition), (text) =>
    text.replace(placeholders, (whole, folder?: string, file?: string) => {
      if (file !== undefined) return `{file:${moved(file)}}`
      if (folder === "workspaceFolderBasename") return basename(from)
      return folder === undefined ? whole : workspace
    }),
  )
  return isPlainObject(result) ? result : definition
}
