import colors from "picocolors"

const paints: Readonly<Record<string, (text: string) => string>> = {
  "+": colors.green,
  "-": colors.red,
  "~": colors.yellow,
}

/** A line of a diff in the colour of its sign. */
export const painted = (line: string): string => paints[line.charAt(0)]?.(line) ?? line
