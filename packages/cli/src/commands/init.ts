import { existsSync, mkdirSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { UsageError } from "../exit.js"
import { report } from "../output.js"
import { configPath, type GlobalOptions } from "../space.js"

const MAIN = `{
  "mcpServers": {
    "everything": { "command": "npx", "args": ["-y", "@modelcontextprotocol/server-everything"] }
  }
}
`
const CLIENTS = '{\n  "demo": ["everything"]\n}\n'
const AGENTS = '{\n  "assistant": ["demo"]\n}\n'

export const init = (options: GlobalOptions): void => {
  const config = configPath(options)
  if (existsSync(config)) throw new UsageError(`${config} exists already, and was left as it is.`)
  const folder = dirname(config)
  const files = [
    [config, MAIN],
    [join(folder, "client_services.json"), CLIENTS],
    [join(folder, "agent_clients.json"), AGENTS],
  ] as const
  const fresh = files.filter(([path]) => !existsSync(path))
  mkdirSync(folder, { recursive: true })
  for (const [path, text] of fresh) writeFileSync(path, text, { flag: "wx" })
  const created = fresh.map(([path]) => path)
  report(
    options,
    { created },
    () => `${created.map((path) => `Wrote ${path}`).join("\n")}\n\nNext: mcpstore tools --agent assistant`,
  )
}
