import { defineFormat, type Plugin } from "@mcpstore/plugin"

/** Set by the first parse, which comes before any lookup. */
let lookups: typeof import("./outline.js") | undefined

/** TOML. The parser is loaded when the first such file is read. */
export const tomlFormat: Plugin = defineFormat({
  name: "toml",
  extensions: [".toml"],
  parse: async (text) => {
    lookups ??= await import("./outline.js")
    return (await import("./parse.js")).parse(text)
  },
  locate: (text, path) => lookups?.locate(text, path),
  numeral: (text, path) => lookups?.numeral(text, path),
  edit: async (text, edits) => (await import("./edit.js")).edit(text, edits),
})
