// Runs the required client scenarios of the official conformance suite, one at a time, against the built package.
// Arguments narrow the run to the scenarios whose revision or name contains one of them.
import { spawnSync } from "node:child_process"
import { readFileSync } from "node:fs"
import { fileURLToPath } from "node:url"
import { parse } from "yaml"

const REVISIONS = ["2026-07-28", "2025-11-25"]
const SUITE = "node_modules/@modelcontextprotocol/conformance"
const TIMEOUT_MS = 120_000

const root = fileURLToPath(new URL("../..", import.meta.url))
const filters = process.argv.slice(2)

if (Number.parseInt(process.versions.node) < 22) {
  console.error("The conformance suite needs Node 22 or newer.")
  process.exit(1)
}

// With no state folder, each scenario starts logged out.
const { MCPSTORE_STATE_DIR: _, ...env } = process.env

const run = (revision, scenario) => {
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    [
      ["--import", "./test/http/loopback-only.mjs", `${SUITE}/dist/index.js`, "client"],
      ["--command", `${JSON.stringify(process.execPath)} test/conformance/client-driver.mjs`],
      ["--scenario", scenario, "--spec-version", revision, "--timeout", String(TIMEOUT_MS)],
    ].flat(),
    { cwd: root, env, encoding: "utf8", timeout: 2 * TIMEOUT_MS },
  )
  const output = stdout + stderr
  // The suite also exits with 0 when it skips a scenario.
  return { passed: status === 0 && output.includes("OVERALL: PASSED"), output }
}

const total = { passed: 0, failed: 0 }
for (const revision of REVISIONS) {
  const required = parse(readFileSync(`${root}${SUITE}/requirements/${revision}.yaml`, "utf8")).client
  const chosen = required.filter(
    (scenario) => filters.length === 0 || filters.some((filter) => `${revision} ${scenario}`.includes(filter)),
  )
  let passes = 0
  for (const scenario of chosen) {
    const { passed, output } = run(revision, scenario)
    console.log(`${passed ? "pass" : "FAIL"}  ${revision}  ${scenario}`)
    if (passed) passes++
    else console.log(output)
  }
  console.log(`client ${revision}: ${passes}/${chosen.length}`)
  total.passed += passes
  total.failed += chosen.length - passes
}
console.log(`${total.passed} passed, ${total.failed} failed`)
if (total.passed === 0 || total.failed > 0) process.exitCode = 1
