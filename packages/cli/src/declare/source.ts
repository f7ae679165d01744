import type { Command } from "commander"

/** Adds the options that `sourceOf` reads. */
export const declareSourceOption = (command: Command): Command =>
  command
    .option("--source <url>", "the PostgreSQL database that holds the config (default: $MCPSTORE_SOURCE)")
    .option("--space <name>", "which of that database's configs (default: $MCPSTORE_SPACE, or default)")

export const declareSource = (program: Command): void => {
  declareSourceOption(program.command("push"))
    .description("check the config files, and load them into the database that replicas follow")
    .option("--dry-run", "say which documents would change, and write nothing")
    .action(async (_, command: Command) => (await import("../commands/push.js")).push(command.optsWithGlobals()))
}
