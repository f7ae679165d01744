/**
 * What is under way, by number. It stands in for a Map or Set on the call path: V8 links each outgrown table of those
 * to the next, so under constant adding and deleting one old table keeps every later call from being collected young.
 */
export class InFlight<A> {
  /** Far above the ids that the SDK's client counts from zero on the same wire. */
  static readonly FIRST_ID = 1_000_000

  readonly #items: Record<number, A | undefined> = {}
  #next: number = InFlight.FIRST_ID
  #size = 0
  /** No item has a lower id. */
  #lowest: number = InFlight.FIRST_ID

  get size(): number {
    return this.#size
  }

  add(item: A): number {
    if (this.#size === 0) this.#lowest = this.#next
    this.#items[this.#next] = item
    this.#size++
    return this.#next++
  }

  get(id: unknown): A | undefined {
    return typeof id === "number" ? this.#items[id] : undefined
  }

  /** Removes an item, and gives it if it was there. */
  take(id: number): A | undefined {
    const item = this.#items[id]
    if (item === undefined) return undefined
    delete this.#items[id]
    this.#size--
    return item
  }

  oldest(): A | undefined {
    while (this.#lowest < this.#next && this.#items[this.#lowest] === undefined) this.#lowest++
    return this.#items[this.#lowest]
  }

  /** Oldest first. An item that is taken meanwhile is left out. */
  *entries(): Generator<readonly [number, A]> {
    for (const id of Object.keys(this.#items).map(Number)) {
      const item = this.#items[id]
      if (item !== undefined) yield [id, item]
    }
  }
}
