import type { Command } from "commander"

export const declareSource = (_program: Command): void => undefined
