import { fileURLToPath } from "node:url"
import type { Script } from "./script.js"

export { type HttpScript, type HttpTestServer, startHttpServer } from "./http.js"
export { onLines } from "./lines.js"
export type { Script } from "./script.js"

/** The definition of a test server that runs as a local process. */
export const stdioServer = (script: Script = {}): { command: string; args: Array<string> } => ({
  command: process.execPath,
  args: [fileURLToPath(new URL("./main.js", import.meta.url)), JSON.stringify(script)],
})
