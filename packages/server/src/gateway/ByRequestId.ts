import type { RequestId } from "@modelcontextprotocol/server"

/**
 * What is under way, by the id that its client chose. A Map's outgrown tables still point to what it held, and would keep
 * every finished request from being collected young. So each item sits in a cell that is emptied when it is taken.
 */
export class ByRequestId<A> {
  readonly #cells = new Map<RequestId, { item: A | undefined }>()

  get(id: unknown): A | undefined {
    return typeof id === "string" || typeof id === "number" ? this.#cells.get(id)?.item : undefined
  }

  set(id: RequestId, item: A): void {
    this.#cells.set(id, { item })
  }

  /** Removes an item, and gives it if it was there. */
  take(id: RequestId): A | undefined {
    const cell = this.#cells.get(id)
    if (!cell) return undefined
    const { item } = cell
    cell.item = undefined
    this.#cells.delete(id)
    return item
  }

  ids(): Array<RequestId> {
    return [...this.#cells.keys()]
  }

  values(): Array<A> {
    return [...this.#cells.values()].flatMap(({ item }) => item ?? [])
  }
}
