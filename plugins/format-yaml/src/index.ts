import { defineFormat, type Plugin } from "@mcpstore/plugin"

/** Set by the first parse, which comes before any lookup. */
let lookups: typeof import("./tree.js") | undefined

/** YAML 1.2, with anchors and merge keys. The parser is loaded when the first such file is read. */
export const yamlFormat: Plugin = defineFormat({
  name: "yaml",
  extensions: [".yaml", ".yml"],
  parse: async (text) => {
    lookups ??= await import("./tree.js")
    return (await import("./parse.js")).parse(text)
  },
  locate: (text, path) => lookups?.locate(text, path),
  numeral: (text, path) => lookups?.numeral(text, path),
  edit: async (text, edits) => (await import("./edit.js")).edit(text, edits),
})
