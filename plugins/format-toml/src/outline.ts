import { type Path, type Position, positionsIn } from "@mcpstore/plugin"
import { parse } from "smol-toml"

/** A `key = value`, or an item of a list. The parser gives no offsets, so valid text is scanned for them here. */
export interface Assignment {
  readonly path: Path
  readonly start: number
  readonly valueStart: number
  readonly end: number
  /** What its brackets hold, if it has any. */
  readonly items: ReadonlyArray<Assignment> | undefined
  /** A comment stands between its items. */
  readonly commented: boolean
}

/** A `[header]` and what follows it. The first section is the root's, and has no header. */
export interface Section {
  readonly path: Path
  readonly start: number
  readonly headerEnd: number
  readonly assignments: Array<Assignment>
}

export const idOf = (path: Path): string => JSON.stringify(path)

const GAP = /[ \t\r\n]+|#[^\r\n]*/y
const KEY = /[\w-]+|"(?:[^"\\]|\\.)*"|'[^']*'/y
const SCALAR =
  /"""(?:[^\\]|\\.)*?"{3,5}|'''.*?'{3,5}|"[^"\\]*(?:\\.[^"\\]*)*"|'[^']*'|[^\s,\]}#]+(?: \d\d:[^\s,\]}#]+)?/sy

const nameOf = (key: string): string => (/^["']/.test(key) ? (Object.keys(parse(`${key} = 0`))[0] ?? "") : key)

export const outlineOf = (text: string): Array<Section> => {
  let at = 0
  const take = (pattern: RegExp): string => {
    pattern.lastIndex = at
    const found = pattern.exec(text)?.[0] ?? ""
    at += found.length
    return found
  }
  /** Says whether it passed a comment. */
  const skip = (): boolean => {
    let commented = false
    for (let gap = take(GAP); gap !== ""; gap = take(GAP)) commented ||= gap.startsWith("#")
    return commented
  }
  const keys = (): Array<string> => {
    const names = [nameOf(take(KEY))]
    while (take(/[ \t]*\.[ \t]*/y) !== "") names.push(nameOf(take(KEY)))
    return names
  }

  const assignment = (parent: Path, index?: number): Assignment => {
    const start = at
    const path = [...parent, ...(index === undefined ? keys() : [index])]
    if (index === undefined) take(/[ \t]*=[ \t]*/y)
    const valueStart = at
    const bracket = take(/[[{]/y)
    if (bracket === "" && take(SCALAR) === "") throw new Error("its layout is not understood. Edit the file by hand.")
    if (bracket === "") return { path, start, valueStart, end: at, items: undefined, commented: false }
    const items: Array<Assignment> = []
    let commented = skip()
    while (take(/[\]}]/y) === "") {
      if (take(/,/y) === "") items.push(assignment(path, bracket === "[" ? items.length : undefined))
      commented = skip() || commented
    }
    return { path, start, valueStart, end: at, items, commented }
  }

  const lastIndexes = new Map<string, number>()
  const header = (): Section => {
    const start = at
    const repeats = take(/\[\[?[ \t]*/y).startsWith("[[")
    const path = keys().reduce<Path>((parent, key, position, all) => {
      const id = idOf([...parent, key])
      if (repeats && position === all.length - 1) lastIndexes.set(id, (lastIndexes.get(id) ?? -1) + 1)
      const index = lastIndexes.get(id)
      return index === undefined ? [...parent, key] : [...parent, key, index]
    }, [])
    take(/[ \t]*\]\]?/y)
    return { path, start, headerEnd: at, assignments: [] }
  }

  let section: Section = { path: [], start: 0, headerEnd: 0, assignments: [] }
  const sections = [section]
  for (skip(); at < text.length; skip()) {
    if (text[at] === "[") {
      section = header()
      sections.push(section)
    } else section.assignments.push(assignment(section.path))
  }
  return sections
}

interface Index {
  readonly text: string
  /** What first mentions each path. */
  readonly mentions: ReadonlyMap<string, Section | Assignment>
  readonly positionAt: (offset: number) => Position
}

let recent: Index | undefined

/** A document's problems are located one after another, so its index is kept until the end of the task. */
const indexOf = (text: string): Index => {
  if (recent?.text === text) return recent
  const mentions = new Map<string, Section | Assignment>()
  const add = (each: Section | Assignment): void => {
    for (let path = each.path; path.length > 0 && !mentions.has(idOf(path)); path = path.slice(0, -1))
      mentions.set(idOf(path), each)
    for (const inner of "items" in each ? (each.items ?? []) : each.assignments) add(inner)
  }
  outlineOf(text).forEach(add)
  queueMicrotask(() => (recent = undefined))
  recent = { text, mentions, positionAt: positionsIn(text) }
  return recent
}

export const locate = (text: string, path: Path): Position | undefined => {
  const { mentions, positionAt } = indexOf(text)
  const found = mentions.get(idOf(path))
  if (found) return positionAt(found.start)
  return path.length === 0 ? undefined : locate(text, path.slice(0, -1))
}

export const numeral = (text: string, path: Path): string | undefined => {
  const found = indexOf(text).mentions.get(idOf(path))
  return found && "items" in found ? text.slice(found.valueStart, found.end).replaceAll("_", "") : undefined
}
