// What the CLI and the server use beyond the public library.
export * from "./assemble.js"
export * from "./inspect.js"
export * from "./Store.js"
export * from "./importPlugin.js"
export type { Source } from "./options.js"
export * from "./rights.js"
