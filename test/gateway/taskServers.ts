import { root } from "../support/processes.ts"

/** The reference server, whose `simulate-research-query` is a task of the legacy era. It takes four seconds. */
export const research = {
  command: process.execPath,
  args: [`${root}node_modules/@modelcontextprotocol/server-everything/dist/index.js`],
}

/** A server with tasks of the modern era. */
export const jobs = {
  command: process.execPath,
  args: [`${root}test/conformance/server-fixture.mjs`],
  protocol: "modern",
}
