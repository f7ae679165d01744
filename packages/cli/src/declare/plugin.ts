import type { Command } from "commander"

export const declarePlugin = (_program: Command): void => undefined
