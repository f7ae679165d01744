/** Past this, text is encoded, since the garbage collector copies each short string that waits. */
const TEXT_CHARS = 8 * 1024
const BATCH_BYTES = 256 * 1024

/** Lines that wait to be written. */
export class Batches {
  readonly #batches: Array<{ readonly parts: Array<Buffer>; bytes: number }> = []
  #text = ""

  add(line: string): void {
    this.#text += line
    if (this.#text.length >= TEXT_CHARS) this.#encode()
  }

  /** Takes them all, in batches of whole lines that are each fit for one write. */
  take(): Array<Buffer> {
    if (this.#text !== "") this.#encode()
    return this.#batches.splice(0).map(({ parts }) => Buffer.concat(parts))
  }

  #encode(): void {
    const part = Buffer.from(this.#text)
    const last = this.#batches.at(-1)
    if (last && last.bytes < BATCH_BYTES) {
      last.parts.push(part)
      last.bytes += part.length
    } else this.#batches.push({ parts: [part], bytes: part.length })
    this.#text = ""
  }
}
