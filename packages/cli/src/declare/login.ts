import type { Command } from "commander"

/** OAuth for remote services. */
export const declareLogin = (program: Command): void => {
  program
    .command("login")
    .description("log in to a remote service with OAuth")
    .argument("<name>", "the service")
    .option("--no-browser", "only print the address to open")
    .option(
      "--redirect-uri <url>",
      "where the browser comes back to (default: oauth.redirectUri, or a free local port)",
    )
    .action(async (name: string, _, command: Command) =>
      (await import("../commands/login.js")).login(name, command.optsWithGlobals()),
    )
  program
    .command("logout")
    .description("forget a remote service's OAuth credentials")
    .argument("<name>", "the service")
    .action(async (name: string, _, command: Command) =>
      (await import("../commands/login.js")).logout(name, command.optsWithGlobals()),
    )
}
