import type { Command } from "commander"

/** The commands that run servers, or talk to the daemon that does. */
export const declareDaemon = (program: Command): void => {
  program
    .command("serve")
    .description("run the services, and apply each edit to the config")
    .option("--read-only", "refuse every write, for a folder that git owns")
    .action(async (_, command: Command) => (await import("../commands/serve.js")).serve(command.optsWithGlobals()))
  program
    .command("status")
    .description("show each service's state")
    .action(async (_, command: Command) => (await import("../commands/status.js")).status(command.optsWithGlobals()))
  program
    .command("tools")
    .description("list the tools")
    .option("--agent <id>", "as this agent sees them")
    .action(async (_, command: Command) => (await import("../commands/tools.js")).tools(command.optsWithGlobals()))
  program
    .command("call")
    .description("call a tool")
    .argument("<name>", "a listed name, or a server's own name for the tool")
    .argument("[json]", "the arguments as a JSON object, or - to read them from stdin", "{}")
    .option("--agent <id>", "as this agent")
    .action(async (name: string, json: string, _, command: Command) =>
      (await import("../commands/call.js")).call(name, json, command.optsWithGlobals()),
    )
}
