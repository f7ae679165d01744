/** A power of two. */
const FEWEST_SLOTS = 4
/** Past this, the slots of a burst are given back when it is over. */
const SLOTS_KEPT = 256

interface Slot<A> {
  readonly id: number
  readonly item: A
}

const emptySlots = <A>(length: number): Array<Slot<A> | undefined> => Array.from({ length }, () => undefined)

/**
 * What is under way, by number. It stands in for a Map or Set on the call path: V8 links each outgrown table of those
 * to the next, so under constant adding and deleting one old table keeps every later call from being collected young.
 * An item's slot is the remainder of its id, and an id whose slot is taken is skipped.
 */
export class InFlight<A> {
  /** Far above the ids that the SDK's client counts from zero on the same wire. */
  static readonly FIRST_ID = 1_000_000

  #slots = emptySlots<A>(FEWEST_SLOTS)
  #next: number = InFlight.FIRST_ID
  #size = 0
  /** No item has a lower id. */
  #lowest: number = InFlight.FIRST_ID

  get size(): number {
    return this.#size
  }

  add(item: A): number {
    if (this.#size === 0) this.#lowest = this.#next
    if (2 * this.#size >= this.#slots.length) this.#grow()
    while (this.#slots[this.#next % this.#slots.length]) this.#next++
    const id = this.#next++
    this.#slots[id % this.#slots.length] = { id, item }
    this.#size++
    return id
  }

  get(id: unknown): A | undefined {
    const slot = typeof id === "number" ? this.#slots[id % this.#slots.length] : undefined
    return slot?.id === id ? slot?.item : undefined
  }

  /** Removes an item, and gives it if it was there. */
  take(id: number): A | undefined {
    const item = this.get(id)
    if (item === undefined) return undefined
    this.#slots[id % this.#slots.length] = undefined
    this.#size--
    if (this.#size === 0 && this.#slots.length > SLOTS_KEPT) this.#slots = emptySlots(FEWEST_SLOTS)
    return item
  }

  oldest(): A | undefined {
    while (this.#lowest < this.#next && this.get(this.#lowest) === undefined) this.#lowest++
    return this.get(this.#lowest)
  }

  /** Oldest first. An item that is taken meanwhile is left out. */
  *entries(): Generator<readonly [number, A]> {
    const ids = this.#slots.flatMap((slot) => (slot ? [slot.id] : [])).toSorted((a, b) => a - b)
    for (const id of ids) {
      const item = this.get(id)
      if (item !== undefined) yield [id, item]
    }
  }

  #grow(): void {
    const slots = emptySlots<A>(2 * this.#slots.length)
    for (const slot of this.#slots) if (slot) slots[slot.id % slots.length] = slot
    this.#slots = slots
  }
}
