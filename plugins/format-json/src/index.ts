import { defineFormat, type Plugin } from "@mcpstore/plugin"
import { edit } from "./edit.js"
import { parse } from "./parse.js"
import { locate, numeral } from "./tree.js"

/** JSON, with comments and trailing commas. */
export const jsonFormat: Plugin = defineFormat({
  name: "json",
  extensions: [".json", ".jsonc"],
  parse,
  locate,
  numeral,
  edit,
})
