import { type Path, type Position, positionsIn } from "@mcpstore/plugin"
import { type Node, rootOf } from "./Node.js"

const indexes = new WeakMap<Node, ReadonlyMap<unknown, Node>>()

/** A map's property, or a list's item. */
export const itemOf = (container: Node, key: string | number): Node | undefined => {
  if (container.type === "array") return typeof key === "number" ? container.children[key] : undefined
  const index = indexes.get(container) ?? new Map(container.children.map((property) => [property.key, property]))
  indexes.set(container, index)
  return index.get(key)
}

export const valueOf = (item: Node): Node => (item.type === "property" ? (item.children[1] ?? item) : item)

/** The item at `path`, or its nearest ancestor that exists. */
export const nearestItem = (root: Node, path: Path): Node => {
  let item = root
  for (const key of path) {
    const next = itemOf(valueOf(item), key)
    if (!next) break
    item = next
  }
  return item
}

interface Located {
  readonly text: string
  readonly root: Node | undefined
  readonly positionAt: (offset: number) => Position
}

let recent: Located | undefined

/** A document's problems are located one after another, so its tree is kept until the end of the task. */
const treeOf = (text: string): Located => {
  if (recent?.text === text) return recent
  queueMicrotask(() => (recent = undefined))
  recent = { text, root: rootOf(text), positionAt: positionsIn(text) }
  return recent
}

export const locate = (text: string, path: Path): Position | undefined => {
  const { root, positionAt } = treeOf(text)
  return root && positionAt(nearestItem(root, path).offset)
}

export const numeral = (text: string, path: Path): string | undefined => {
  const { root } = treeOf(text)
  const node = root && valueOf(nearestItem(root, path))
  return node && /[-\d]/.test(text.charAt(node.offset)) ? text.slice(node.offset, node.end) : undefined
}
