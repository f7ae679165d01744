import { execFileSync, spawn, spawnSync } from "node:child_process"
import { once } from "node:events"
import { readFileSync } from "node:fs"
import { fileURLToPath } from "node:url"
import { onTestFinished } from "vitest"

export const root = fileURLToPath(new URL("../..", import.meta.url))

/** A zombie is dead: in a container, nobody may ever collect it. */
export const isAlive = (pid) => {
  if (process.platform !== "linux")
    return /^[^Z]/.test(spawnSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" }).stdout.trim())
  try {
    return !/\) Z/.test(readFileSync(`/proc/${pid}/stat`, "utf8"))
  } catch {
    return false
  }
}

/** Starts Node with these arguments. If it is still running when the test ends, it is killed. */
export const startNode = (args, { cwd = root, env = {}, input, ...rest } = {}) => {
  const child = spawn(process.execPath, args, { cwd, env: { ...process.env, NO_COLOR: "1", ...env }, ...rest })
  const output = { stdout: "", stderr: "" }
  child.stdout.setEncoding("utf8").on("data", (text) => (output.stdout += text))
  child.stderr.setEncoding("utf8").on("data", (text) => (output.stderr += text))
  if (input !== undefined) child.stdin.end(input)
  const ended = once(child, "close").then(([code, signal]) => ({ code, signal, ...output }))
  onTestFinished(() => void child.kill("SIGKILL"))
  return { child, output, ended }
}

/** Starts a program, given as text, that can import `mcpstore`. */
export const startProgram = (source, options = {}) => startNode(["--input-type=module", "-e", source], options)

export const startCli = (args, options = {}) => startNode([`${root}dist/cli/main.js`, ...args], options)

/** Runs the built CLI to its end. */
export const cli = (args, options = {}) => startCli(args, { input: "", ...options }).ended

export const git = (cwd, ...args) =>
  execFileSync(
    "git",
    ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false", ...args],
    {
      cwd,
      encoding: "utf8",
      stdio: "pipe",
    },
  ).trim()
