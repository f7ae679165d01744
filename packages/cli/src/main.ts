#!/usr/bin/env node
import { Command, CommanderError } from "commander"
import { declareAccess } from "./declare/access.js"
import { declareConfig } from "./declare/config.js"
import { declareDaemon } from "./declare/daemon.js"
import { declareGateway } from "./declare/gateway.js"
import { declareLogin } from "./declare/login.js"
import { declarePlugin } from "./declare/plugin.js"
import { declareSource } from "./declare/source.js"
import { exitCodeOf, USAGE } from "./exit.js"
import { printable } from "./printable.js"

const program = new Command("mcpstore")
  .description("Runs MCP servers for AI agents from watched config files.")
  .version("0.1.0")
  .option("-c, --config <file>", "the config file (default: $MCPSTORE_CONFIG, or mcp.json, mcp.yaml or mcp.toml)")
  .option("--json", "print the result as JSON")
  .option("--plugin <name>", "load a plugin package or file; may be repeated", (name, names?: Array<string>) => [
    ...(names ?? []),
    name,
  ])
  .configureHelp({ showGlobalOptions: true })
  .showHelpAfterError("Add --help to see the usage.")
  .exitOverride()

for (const declare of [
  declareDaemon,
  declareGateway,
  declareConfig,
  declareAccess,
  declareLogin,
  declareSource,
  declarePlugin,
])
  declare(program)

// A reader such as `head` may close the pipe early, which is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1))

try {
  await program.parseAsync()
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : USAGE
  else {
    const message = error instanceof Error ? error.message : String(error)
    const code = error instanceof Error && "code" in error ? error.code : undefined
    process.stderr.write(`error: ${printable(message)}\n`)
    if (program.opts().json === true)
      process.stdout.write(`${JSON.stringify({ error: { code, message } }, undefined, 2)}\n`)
    process.exitCode = exitCodeOf(code)
  }
}
