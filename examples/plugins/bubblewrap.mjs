// A transport that runs a local server under bubblewrap, with no network and only the folders that it is given.
import { resolve } from "node:path"
import { defineTransport } from "mcpstore/plugin"
import { stdio } from "mcpstore/transports"
import { z } from "zod"

const SYSTEM = ["/usr", "/bin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache"]
const Folders = z.array(z.string()).default([])

export default defineTransport({
  name: "bubblewrap",
  options: z.object({
    command: z.string(),
    args: z.array(z.string()).default([]),
    env: z.record(z.string(), z.string()).optional(),
    read: Folders,
    write: Folders,
  }),
  open: ({ command, args, env, read, write }, context) => {
    const bind = (flag) => (folder) => [flag, resolve(context.baseDir, folder), resolve(context.baseDir, folder)]
    const walls = [
      ["--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"],
      ["--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"],
      ...SYSTEM.map(bind("--ro-bind-try")),
      ...read.map(bind("--ro-bind")),
      ...write.map(bind("--bind")),
    ]
    return stdio.open({ command: "bwrap", args: [...walls.flat(), "--", command, ...args], env }, context)
  },
})
