import type { Abortable } from "@mcpstore/kernel"

/** Stands in for an `AbortController` and its signal, which cost a plain call more than its parsing does. */
export class Cancellation implements Abortable {
  #listeners: ReadonlyArray<() => void> = []
  #reason: Error | undefined

  get aborted(): boolean {
    return this.#reason !== undefined
  }

  get reason(): Error | undefined {
    return this.#reason
  }

  addEventListener(_: "abort", listener: () => void): void {
    this.#listeners = [...this.#listeners, listener]
  }

  removeEventListener(_: "abort", listener: () => void): void {
    this.#listeners = this.#listeners.filter((each) => each !== listener)
  }

  abort(): void {
    if (this.aborted) return
    this.#reason = new Error("The client has cancelled its request.")
    for (const listener of this.#listeners) listener()
  }
}
