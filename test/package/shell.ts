import { spawn } from "node:child_process"
import { once } from "node:events"
import { delimiter } from "node:path"

/** What `npm run` and the test runner add to the environment would lead npm back to the checkout. */
const OURS = /^(npm_(package|lifecycle|command|config_(local_prefix|user_agent))|INIT_CWD|NODE_(ENV|PATH)|VITEST)/

const userEnvironment = () => ({
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !OURS.test(name))),
  PATH: process.env.PATH.split(delimiter)
    .filter((folder) => !folder.endsWith("node_modules/.bin"))
    .join(delimiter),
  NO_COLOR: "1",
  npm_config_audit: "false",
  npm_config_fund: "false",
  npm_config_prefer_offline: "true",
  npm_config_loglevel: "error",
})

/** Starts a command as a user's terminal would, in a process group of its own. */
export const start = (cwd, [command, ...args], env = {}) => {
  const child = spawn(command, args, {
    cwd,
    env: { ...userEnvironment(), ...env },
    stdio: ["ignore", "pipe", "pipe"],
    detached: true,
  })
  const output = { stdout: "", stderr: "" }
  child.stdout.setEncoding("utf8").on("data", (text) => (output.stdout += text))
  child.stderr.setEncoding("utf8").on("data", (text) => (output.stderr += text))
  let over = false
  const ended = once(child, "close").then(([code]) => ((over = true), { code, ...output }))

  /** The first match in its stdout. It rejects if the command ends without one. */
  const printed = (pattern) =>
    new Promise((resolve, reject) => {
      const look = () => pattern.test(output.stdout) && resolve(pattern.exec(output.stdout)[0])
      child.stdout.on("data", look)
      look()
      ended.then(({ stderr }) => reject(new Error(`${command} ended without printing ${pattern}:\n${stderr}`)), reject)
    })
  /** As Ctrl-C does. */
  const interrupt = () => (over || process.kill(-Number(child.pid), "SIGINT"), ended)
  return { ended, printed, interrupt }
}

/** Runs a command that must succeed, and gives its stdout. */
export const run = async (cwd, command, env) => {
  const { code, stdout, stderr } = await start(cwd, command, env).ended
  if (code !== 0) throw new Error(`${command.join(" ")} exited with ${code} in ${cwd}:\n${stdout}\n${stderr}`)
  return stdout.trim()
}

/** Gives the path of the folder's tarball. */
export const pack = async (cwd, destination) =>
  `${destination}/${(await run(cwd, ["npm", "pack", "--pack-destination", destination])).split("\n").at(-1)}`
