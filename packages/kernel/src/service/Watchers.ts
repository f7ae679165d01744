import type { Signal } from "../model/Signal.js"

/** Those who listen for changes to one instance's resources. They outlive its connections. */
export class Watchers {
  readonly #byUri = new Map<string, Set<() => void>>()
  readonly #signal: Signal

  constructor(signal: Signal) {
    this.#signal = signal
  }

  get uris(): Array<string> {
    return [...this.#byUri.keys()]
  }

  get isEmpty(): boolean {
    return this.#byUri.size === 0
  }

  add(uri: string, watcher: () => void): void {
    this.#byUri.set(uri, (this.#byUri.get(uri) ?? new Set<() => void>()).add(watcher))
  }

  remove(uri: string, watcher: () => void): void {
    this.#byUri.get(uri)?.delete(watcher)
    if (this.#byUri.get(uri)?.size === 0) this.#byUri.delete(uri)
    this.#signal.notify()
  }

  tell(uri: string): void {
    for (const watcher of this.#byUri.get(uri) ?? []) queueMicrotask(watcher)
  }
}
