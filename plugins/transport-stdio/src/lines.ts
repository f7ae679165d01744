export interface LineHandlers {
  readonly onLine: (line: string) => void
  /** A line past the limit is never held whole. These are its two ends. */
  readonly onTooLong: (head: string, tail: string) => void
  /** Asked after each line, with where the next one starts. Gives the start of the next line to read. */
  readonly skip: (chunk: Buffer, from: number) => number
}

export interface LineReader {
  readonly push: (chunk: Buffer) => void
  /** Gives out a last line that has no newline. */
  readonly flush: () => void
}

const NEWLINE = 10
const END_BYTES = 256

/** Splits a byte stream into lines, in time and memory linear in the line's length and bounded by `limit`. */
export const makeLineReader = (limit: number, { onLine, onTooLong, skip }: LineHandlers): LineReader => {
  let parts: Array<Buffer> = []
  let size = 0
  let head: string | undefined

  const hold = (part: Buffer): void => {
    parts.push(part)
    size += part.length
    if (size <= limit) return
    head ??= Buffer.concat(parts, END_BYTES).toString()
    parts = [Buffer.concat(parts.slice(-2).map((each) => each.subarray(-END_BYTES)))]
  }

  const give = (text: string): void => onLine(text.trimEnd())

  const flush = (): void => {
    const text = Buffer.concat(parts).toString()
    const start = head
    parts = []
    size = 0
    head = undefined
    if (start === undefined) give(text)
    else onTooLong(start, text)
  }

  const push = (chunk: Buffer): void => {
    let start = 0
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      if (size === 0 && end - start <= limit) give(chunk.toString("utf8", start, end))
      else {
        hold(chunk.subarray(start, end))
        flush()
      }
      start = skip(chunk, end + 1)
    }
    if (start < chunk.length) hold(chunk.subarray(start))
  }

  return { push, flush }
}
