import { spawn } from "node:child_process"
import { once } from "node:events"
import fs from "node:fs"
import { open } from "node:fs/promises"
import { promisify } from "node:util"
import { onTestFinished, vi } from "vitest"
import { root } from "./processes.ts"

/**
 * Starts Node under a limit of the shell's, such as `-n 64`. Any user may lower a limit. With `-f 16` no file can grow
 * past 16 blocks of 512 bytes, and the system cuts a write there, as it does on a full disk.
 */
export const startLimited = (limit, args, env = {}) => {
  const child = spawn("sh", ["-c", `ulimit ${limit} && exec "$0" "$@"`, process.execPath, ...args], {
    cwd: root,
    env: { ...process.env, NO_COLOR: "1", ...env },
  })
  const output = { stdout: "", stderr: "" }
  child.stdout.setEncoding("utf8").on("data", (text) => (output.stdout += text))
  child.stderr.setEncoding("utf8").on("data", (text) => (output.stderr += text))
  onTestFinished(() => void child.kill("SIGKILL"))
  return { child, output, ended: once(child, "close").then(([code]) => ({ code, ...output })) }
}

const systemError = (code) => Object.assign(new Error(`${code}: a fault of the test's`), { code })

/**
 * Spoils the files that stores in this process replace, until the test ends. `draw` is asked once for each file, and
 * gives `"failed"` (nothing is written), `"short"` (half is, and then the disk is full), or anything else for no fault.
 */
export const spoilWrites = async (draw) => {
  const handle = await open(process.execPath)
  const handles = Object.getPrototypeOf(handle)
  await handle.close()
  const { writeFile } = handles
  const spy = vi.spyOn(handles, "writeFile").mockImplementation(async function (text, ...rest) {
    const fault = draw()
    if (fault === "failed") throw systemError("EIO")
    if (fault !== "short") return writeFile.call(this, text, ...rest)
    await promisify(fs.write)(this.fd, text.slice(0, text.length / 2))
    throw systemError("ENOSPC")
  })
  onTestFinished(() => spy.mockRestore())
}
