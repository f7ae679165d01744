export interface LineHandlers {
  readonly onLine: (line: string) => void
  /** A line past the limit is never held whole. These are its two ends. */
  readonly onTooLong: (head: string, tail: string) => void
}

export interface LineReader {
  readonly push: (chunk: Buffer) => void
  /** Gives out a last line that has no newline. */
  readonly flush: () => void
}

const NEWLINE = 10
const END_BYTES = 256

/** Splits a byte stream into lines, in time and memory linear in the line's length and bounded by `limit`. */
export const makeLineReader = (limit: number, { onLine, onTooLong }: LineHandlers): LineReader => {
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

  const flush = (): void => {
    const [text, start] = [(parts.length === 1 && parts[0] ? parts[0] : Buffer.concat(parts)).toString(), head]
    ;[parts, size, head] = [[], 0, undefined]
    if (start !== undefined) onTooLong(start, text)
    else if (text.trim() !== "") onLine(text.trimEnd())
  }

  const push = (chunk: Buffer): void => {
    let start = 0
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      hold(chunk.subarray(start, end))
      flush()
      start = end + 1
    }
    if (start < chunk.length) hold(chunk.subarray(start))
  }

  return { push, flush }
}
