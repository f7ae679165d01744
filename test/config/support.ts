import { execFile } from "node:child_process"
import { fileURLToPath } from "node:url"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import { Registry } from "../../dist/kernel/index.js"
import { inspect, registryFor } from "../../dist/sdk/internal.js"

export const bin = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url))

/** Runs a program to its end. */
export const run = (command, args, cwd, env = {}) =>
  new Promise((resolve) => {
    execFile(command, args, { cwd, env: { ...process.env, NO_COLOR: "1", ...env } }, (error, stdout, stderr) =>
      resolve({ code: error?.code ?? 0, stdout, stderr, json: () => JSON.parse(stdout) }),
    )
  })

/** Runs the CLI in a space's folder. */
export const cli = (space, args, env) => run(process.execPath, [bin, ...args], space.dir, env)

/** The built-in formats by name. */
export const formats = () =>
  Effect.runPromise(
    Effect.scoped(
      Effect.map(registryFor({}), (context) => {
        const all = Context.get(context, Registry).all("format")
        return new Map(all.map((format) => [format.name, format]))
      }),
    ),
  )

/** What a config asks for, with no server started. For one that is rejected, only the diagnostics. */
export const compiled = (config) =>
  Effect.runPromise(
    Effect.match(inspect({ config }), {
      onSuccess: ({ desired }) => desired,
      onFailure: ({ diagnostics }) => ({ diagnostics }),
    }),
  )

export const messages = ({ diagnostics }) => diagnostics.map(({ message }) => message)

/** Runs git with none of the user's own settings. */
export const git = async (cwd, ...args) => {
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
  const result = await run("git", [...identity, ...args], cwd, { GIT_CONFIG_GLOBAL: "/dev/null" })
  if (result.code !== 0) throw new Error(result.stderr)
  return result
}
