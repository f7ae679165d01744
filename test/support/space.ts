import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs"
import { tmpdir } from "node:os"
import { dirname, join } from "node:path"
import { setupStore } from "mcpstore"
import { onTestFinished } from "vitest"
import { startHttpServer } from "../../dist/test-server/index.js"

export { stdioServer } from "../../dist/test-server/index.js"

const asText = (content) =>
  typeof content === "string" || content instanceof Uint8Array ? content : JSON.stringify(content, undefined, 2)

/** A folder that is removed when the test ends. `files` maps names to text, or to values to write as JSON. */
export const makeSpace = (files = {}, onEnd = onTestFinished) => {
  const dir = realpathSync(mkdtempSync(join(tmpdir(), "mcpstore-")))
  onEnd(() => rmSync(dir, { recursive: true, force: true, maxRetries: 5 }))
  const path = (name) => join(dir, name)
  const space = {
    dir,
    path,
    config: path("mcp.json"),
    read: (name) => readFileSync(path(name), "utf8"),
    json: (name) => JSON.parse(space.read(name)),
    write: (name, content) => (
      mkdirSync(dirname(path(name)), { recursive: true }),
      writeFileSync(path(name), asText(content))
    ),
    /** Saves as most editors do: a new file, renamed over the old. */
    save: (name, content) => (space.write(`${name}.tmp`, content), renameSync(path(`${name}.tmp`), path(name))),
    /** What test servers with `journal: space.path("journal")` have recorded, by method. */
    journal: (method) =>
      (existsSync(path("journal")) ? space.read("journal").split("\n").slice(0, -1) : [])
        .map((line) => JSON.parse(line))
        .filter((entry) => entry.method === method),
    open: (options = {}) => openStore({ config: space.config, ...options }, onEnd),
  }
  for (const [name, content] of Object.entries(files)) space.write(name, content)
  return space
}

/** A store that is closed when the test ends. */
export const openStore = async (options, onEnd = onTestFinished) => {
  const store = await setupStore(options)
  onEnd(() => store.close())
  return store
}

/** An HTTP test server that is closed when the test ends. */
export const httpServer = async (script = {}) => {
  const server = await startHttpServer(script)
  onTestFinished(() => server.close())
  return server
}

export const names = (items) => items.map(({ name }) => name).toSorted()

export const textOf = (result) => result.content.map((block) => block.text).join("")

/** What the test server's `whoami` tool says. */
export const whoami = async (context, service) => (await context.callTool(`${service}_whoami`)).structuredContent

/** Collects a store's events of one type from now on. */
export const collect = (store, type) => {
  const events = []
  store.on(type, (event) => events.push(event))
  return events
}

/** The error with which a Promise rejects. */
export const failureOf = (promise) =>
  promise.then(
    (value) => Promise.reject(new Error(`Expected a failure, and got ${JSON.stringify(value)}`)),
    (error) => error,
  )
