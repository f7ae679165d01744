export const FAILED = 1
/** Bad usage, a missing file or an invalid config. */
export const USAGE = 2

export class UsageError extends Error {
  readonly code = "Usage"
}

export const exitCodeOf = (code: unknown): number => (code === "Usage" || code === "ConfigError" ? USAGE : FAILED)
