import { constants } from "node:os"

/** Resolves at the first SIGINT or SIGTERM. A second one ends the process at once. */
export const untilStopped = (): Promise<void> =>
  new Promise((resolve) => {
    let stopping = false
    // The listener stays: the exit hooks of file libraries kill the process when theirs is the only one left.
    const stop = (signal: "SIGINT" | "SIGTERM"): void => {
      if (stopping) process.exit(128 + constants.signals[signal])
      stopping = true
      resolve()
    }
    process.on("SIGINT", stop).on("SIGTERM", stop)
  })
