import type { Command } from "commander"

export const declareLogin = (_program: Command): void => undefined
