import type { Command } from "commander"

/** Adds the options that `sourceOf` reads. */
export const declareSourceOption = (command: Command): Command =>
  command
    .option("--source <url>", "the PostgreSQL database that holds the config (default: $MCPSTORE_SOURCE)")
    .option("--space <name>", "which of that database's configs (default: $MCPSTORE_SPACE, or default)")

export const declareSource = (_program: Command): void => undefined
