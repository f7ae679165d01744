import { exactJson } from "@mcpstore/kernel/contracts"
import Table from "cli-table3"
import colors from "picocolors"
import { printable } from "./printable.js"
import type { GlobalOptions } from "./space.js"

/** Prints a result on stdout: `value` with `--json`, and otherwise what `describe` makes of it. */
export const report = ({ json }: GlobalOptions, value: unknown, describe: () => string): void => {
  const text = json === true ? exactJson.stringify(value, 2) : describe()
  if (text !== "") process.stdout.write(`${text}\n`)
}

/** Prints progress or advice on stderr. */
export const note = (text: string): void => void process.stderr.write(`${printable(text)}\n`)

/** The first line of a text, cut to a length that suits a table. */
export const brief = (text: string, length: number): string => {
  const [line = ""] = printable(text).trim().split("\n", 1)
  return line.length > length ? `${line.slice(0, length - 1)}…` : line
}

const borders =
  "top top-mid top-left top-right bottom bottom-mid bottom-left bottom-right left left-mid mid mid-mid right right-mid"

/** Aligned columns with no borders. Cells must already be printable. */
export const table = (head: ReadonlyArray<string>, rows: ReadonlyArray<ReadonlyArray<string>>): string => {
  const drawn = new Table({
    head: head.map((title) => colors.dim(title)),
    chars: { ...Object.fromEntries(borders.split(" ").map((part) => [part, ""])), middle: "  " },
    style: { head: [], border: [], "padding-left": 0, "padding-right": 0, compact: true },
  })
  for (const row of rows) drawn.push([...row])
  return drawn
    .toString()
    .split("\n")
    .map((line) => line.trimEnd())
    .join("\n")
}

export const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? "" : "s"}`
