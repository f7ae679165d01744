import type { Command } from "commander"

export const declareGateway = (_program: Command): void => undefined
