// The test server over stdio. Its one argument is its script, as JSON.
import { existsSync, readFileSync, writeFileSync } from "node:fs"
import { onLines } from "./lines.js"
import type { Message, Script } from "./script.js"
import { makeServer } from "./server.js"

/** Even a stubborn server ends by itself, so that a failed test leaves nothing behind for long. */
const STUBBORN_LIFE_MS = 300_000

const script: Script = JSON.parse(process.argv[2] ?? "{}")
const server = makeServer(script)
const send = (message: Message): void => void process.stdout.write(`${JSON.stringify(message)}\n`)

const isAlive = (pid: number): boolean => {
  try {
    return process.kill(pid, 0)
  } catch {
    return false
  }
}

server.record({ method: "start" })
if (script.stderr !== undefined)
  console.error(script.stderr.replace(/\$(\w+)/g, (_, name: string) => process.env[name] ?? ""))
if (script.exitCode !== undefined) process.exit(script.exitCode)

if (script.lock !== undefined) {
  if (existsSync(script.lock) && isAlive(Number(readFileSync(script.lock, "utf8")))) {
    console.error("Another server holds the lock.")
    process.exit(1)
  }
  writeFileSync(script.lock, String(process.pid))
}

if (script.noiseBytes !== undefined) {
  process.stdout.write('Test server starting...\n{"level":"info","message":"ready"}\n\n')
  process.stderr.write(`${"noise ".repeat(16)}\n`.repeat(Math.ceil(script.noiseBytes / 97)))
}

const peer = server.connect(send)
onLines(
  process.stdin,
  (line) => void server.receive(JSON.parse(line), { peer, reply: send, crash: () => process.exit(1) }),
)
process.stdout.on("error", () => undefined)

if (script.stubborn === true) {
  process.on("SIGTERM", () => undefined)
  setTimeout(() => process.exit(0), STUBBORN_LIFE_MS)
} else process.stdin.on("end", () => process.exit(0))
