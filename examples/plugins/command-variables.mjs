// A provider of variables that asks a command, such as a password manager's, for each secret.
import { execFile } from "node:child_process"
import { promisify } from "node:util"
import { definePlugin, defineVariables } from "mcpstore/plugin"
import { z } from "zod"

export default definePlugin({
  options: z.strictObject({
    scheme: z.string().default("secret"),
    /** The reference is added as the last argument. No shell is involved. */
    command: z.array(z.string()).min(1),
    ttlSeconds: z.number().positive().optional(),
  }),
  create: ({ scheme, command: [program, ...args], ttlSeconds }) =>
    defineVariables({
      scheme,
      resolve: async (reference, { signal }) => {
        if (reference.startsWith("-")) throw new Error("a reference must not look like an option.")
        const { stdout } = await promisify(execFile)(program, [...args, reference], { signal }).catch(({ code }) => {
          // What the command printed may hold a secret.
          throw new Error(`${program} failed (${code}).`)
        })
        return { value: stdout.replace(/\r?\n$/, ""), ttlSeconds }
      },
    }),
})
