import { open, readdir, rm, stat } from "node:fs/promises"
import { join } from "node:path"
import { DAY } from "./limits.js"

export type Kind = "calls" | "refusals" | "door" | "states" | "totals"

/** One JSON Lines file. Its name holds its kind, the version of its format and its number in the sequence. */
export interface HistoryFile {
  readonly path: string
  readonly number: number
  readonly bytes: number
  readonly modifiedAt: number
}

const VERSION = 1
const NEWLINE = 10

export const pathOf = (folder: string, kind: Kind, number: number): string =>
  join(folder, `${kind}-v${VERSION}-${String(number).padStart(8, "0")}.jsonl`)

/** Another process may remove any file at any time. */
export const orAbsent = <A>(work: Promise<A>): Promise<A | undefined> =>
  work.catch((error: NodeJS.ErrnoException) => (error.code === "ENOENT" ? undefined : Promise.reject(error)))

const numbersOf = async (folder: string, kind: Kind): Promise<Array<number>> => {
  const pattern = new RegExp(`^${kind}-v${VERSION}-(\\d{8,15})\\.jsonl$`)
  const names = (await orAbsent(readdir(folder))) ?? []
  return names
    .flatMap((name) => pattern.exec(name)?.[1] ?? [])
    .map(Number)
    .toSorted((a, b) => a - b)
}

const fileAt = async (folder: string, kind: Kind, number: number): Promise<HistoryFile | undefined> => {
  const path = pathOf(folder, kind, number)
  const found = await orAbsent(stat(path))
  return found && { path, number, bytes: found.size, modifiedAt: found.mtimeMs }
}

/** Oldest first. */
export const filesOf = async (folder: string, kind: Kind): Promise<Array<HistoryFile>> => {
  const files = await Promise.all((await numbersOf(folder, kind)).map((number) => fileAt(folder, kind, number)))
  return files.filter((file) => file !== undefined)
}

export const bytesOf = (files: ReadonlyArray<HistoryFile>): number => files.reduce((sum, { bytes }) => sum + bytes, 0)

export const remove = async (files: ReadonlyArray<HistoryFile>): Promise<void> => {
  for (const { path } of files) await rm(path, { force: true })
}

/** The whole lines from `offset` on, and the offset after them. Nothing if the file is gone. */
export const readLines = async (
  { path, bytes }: HistoryFile,
  offset: number = 0,
): Promise<{ readonly lines: Array<string>; readonly end: number } | undefined> => {
  const handle = await orAbsent(open(path, "r"))
  if (!handle) return undefined
  try {
    const { buffer, bytesRead } = await handle.read(Buffer.allocUnsafe(bytes - offset), { position: offset })
    const length = buffer.subarray(0, bytesRead).lastIndexOf(NEWLINE) + 1
    return { lines: buffer.toString("utf8", 0, length).split("\n").filter(Boolean), end: offset + length }
  } finally {
    await handle.close()
  }
}

export class ShortWrite extends Error {
  override readonly message = "the disk took only part of a write"
  /** The lines that did not reach the file whole. */
  readonly rest: Buffer

  constructor(data: Buffer, written: number) {
    super()
    this.rest = data.subarray(data.lastIndexOf(NEWLINE, written) + 1)
  }
}

/**
 * Adds lines to the newest file, or begins the next when that is full or of another day, and tells whether it did.
 * They go in one appending write, so that the lines of two processes never mix.
 */
export const append = async (folder: string, kind: Kind, lines: Buffer, fileBytes: number): Promise<boolean> => {
  const last = (await numbersOf(folder, kind)).at(-1)
  const file = last === undefined ? undefined : await fileAt(folder, kind, last)
  const fits = file && file.bytes < fileBytes && Math.floor(file.modifiedAt / DAY) >= Math.floor(Date.now() / DAY)
  // The numbers of calls go on from those that the totals cover, even if every file of calls was deleted.
  const before = last ?? (kind === "calls" ? (await numbersOf(folder, "totals")).at(-1) : undefined) ?? 0
  const handle = await open(fits ? file.path : pathOf(folder, kind, before + 1), "a+", 0o600)
  try {
    const { size } = await handle.stat()
    const torn = size > 0 && (await handle.read(Buffer.alloc(1), { position: size - 1 })).buffer[0] !== NEWLINE
    const data = torn ? Buffer.concat([Buffer.of(NEWLINE), lines]) : lines
    const { bytesWritten } = await handle.write(data)
    if (bytesWritten < data.length) throw new ShortWrite(data, bytesWritten)
  } finally {
    await handle.close()
  }
  return !fits
}
