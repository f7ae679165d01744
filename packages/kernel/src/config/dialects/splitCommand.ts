import { existsSync } from "node:fs"
import splitWords from "string-argv"
import { isList, isPlainObject, type PlainObject } from "../../model/json.js"
import { expand, resolvePath, type VariableSource } from "../secrets/variables.js"

/** Stands for a space inside a variable while the line is split. No command can hold it. */
const HELD = "\0"

const split = (connection: PlainObject, source: VariableSource): PlainObject => {
  const { command: line, args = [], cwd = "." } = connection
  if (typeof line !== "string" || !/\s/.test(line) || !isList(args) || args.length > 0) return connection
  const [folder, file] = [cwd, line].map((text) => String(expand(text, source).value))
  if (existsSync(resolvePath(resolvePath(source.baseDir, folder ?? "."), file ?? line))) return connection
  const words = splitWords(line.replace(/\$\{\{?[^{}]*\}/g, (variable) => variable.replaceAll(" ", HELD)))
  const [command = "", ...rest] = words.map((word) => word.replaceAll(HELD, " "))
  return { ...connection, command, args: rest }
}

/** Splits a whole command line in `command`. It comes before variables are resolved, so no value is ever split. */
export const splitCommands = (definition: PlainObject, source: VariableSource): PlainObject => {
  const { fallbacks } = definition
  const own = split(definition, source)
  if (!isList(fallbacks)) return own
  return { ...own, fallbacks: fallbacks.map((each) => (isPlainObject(each) ? split(each, source) : each)) }
}
