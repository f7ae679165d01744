// Runs both halves of the official conformance suite, one after the other, and adds up their scenarios.
import { spawn } from "node:child_process"
import { once } from "node:events"
import { createInterface } from "node:readline"
import { fileURLToPath } from "node:url"

if (Number.parseInt(process.versions.node) < 22) {
  console.error(`The conformance suite needs Node 22 or newer, and this is ${process.version}.`)
  process.exit(1)
}

const total = { passed: 0, failed: 0 }
for (const half of ["server.mjs", "client.mjs"]) {
  const child = spawn(process.execPath, [fileURLToPath(new URL(half, import.meta.url))], {
    stdio: ["ignore", "pipe", "inherit"],
  })
  const closed = once(child, "close")
  let counted = false
  for await (const line of createInterface({ input: child.stdout })) {
    const counts = /^(\d+) passed, (\d+) failed$/.exec(line)
    if (!counts) console.log(line)
    counted ||= counts !== null
    total.passed += Number(counts?.[1] ?? 0)
    total.failed += Number(counts?.[2] ?? 0)
  }
  const [code] = await closed
  if (code === 0 && counted) continue
  console.error(`${half} failed.`)
  process.exitCode = 1
}
console.log(`${total.passed} passed, ${total.failed} failed`)
if (total.failed > 0) process.exitCode = 1
