import type { Command } from "commander"
import { declareSourceOption } from "./source.js"

export const declareGateway = (program: Command): void => {
  declareSourceOption(program.command("gateway"))
    .description("serve the tools as one MCP server over stdio")
    .option("--agent <id>", "only this agent's services, under its names for them")
    .action(async (_, command: Command) => (await import("../commands/gateway.js")).gateway(command.optsWithGlobals()))
}
