import { spawn } from "node:child_process"
import { existsSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { onLines, type Script, stdioServer } from "@mcpstore/test-server"
import type { JSONRPCMessage } from "@modelcontextprotocol/client"
import type { Bench } from "./Check.js"

/** The server's end of one connection. */
export interface Peer {
  /** Hands the server a message from the client. */
  readonly receive: (message: JSONRPCMessage) => void
  /** Tells the server that the client has gone. */
  readonly close: () => void
}

export interface PeerHooks {
  /** Carry this message to the client. */
  readonly send: (message: JSONRPCMessage) => void
  /** The server has died. Drop the connection. */
  readonly disconnect: () => void
}

/** An MCP server with no wire, for a transport's test to put behind its own. */
export interface TestServer {
  /** Call it for each connection that arrives. */
  readonly connect: (hooks: PeerHooks) => Peer
  /** For a transport that can reach `stdioServer(script)` or `startHttpServer(script)` in its place. */
  readonly script: Script
}

export interface JournalEntry {
  readonly pid: number
  readonly method: string
  readonly name?: string
  readonly arguments?: unknown
}

export interface ObservedServer extends TestServer {
  /** What the server has received with this method. `start` is a process starting, and `aborted` a cancelled call. */
  readonly journal: (method: string) => Array<JournalEntry>
}

/** Each connection gets a process of its own, so that a crash is a real one. */
export const makeTestServer = ({ folder, defer }: Bench, given: Script = {}): ObservedServer => {
  const path = join(folder, "journal")
  const script = { ...given, journal: path }

  const connect: TestServer["connect"] = ({ send, disconnect }) => {
    const { command, args } = stdioServer(script)
    const child = spawn(command, args, { stdio: ["pipe", "pipe", "inherit"] })
    let open = true
    const close = (): void => {
      open = false
      child.kill()
    }
    defer(close)
    onLines(child.stdout, (line) => open && send(JSON.parse(line)))
    child.on("close", () => open && disconnect())
    // A message may be on its way as the server dies, which `close` above reports.
    child.stdin.on("error", () => undefined)
    return { receive: (message) => void child.stdin.write(`${JSON.stringify(message)}\n`), close }
  }

  const journal: ObservedServer["journal"] = (method) =>
    (existsSync(path) ? readFileSync(path, "utf8").split("\n").slice(0, -1) : [])
      .map((line): JournalEntry => JSON.parse(line))
      .filter((entry) => entry.method === method)

  return { connect, script, journal }
}
