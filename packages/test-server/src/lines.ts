import type { Readable } from "node:stream"

/** Not `readline`, which on Node 24 also breaks a line at U+2028 and U+2029. JSON may hold those unescaped. */
export const onLines = (input: Readable, onLine: (line: string) => void): void => {
  let partial = ""
  input.setEncoding("utf8").on("data", (chunk: string) => {
    const lines = chunk.split("\n")
    lines[0] = partial + lines[0]
    partial = lines.pop() ?? ""
    for (const line of lines) onLine(line)
  })
}
