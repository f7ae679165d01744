/** How long a log has to be read, and how long answers have once patience is over. */
const LOG_MS = 1000
const ANSWERS_MS = 5000

const after = (ms: number, act: () => void): void => void setTimeout(act, ms).unref()

/** For a command whose work is over. Output that nobody reads would otherwise keep the process alive for ever. */
export const exitDespiteReaders = (impatient: Promise<void>): void => {
  const exit = (): void => process.exit()
  if (process.stdout.writableLength === 0) return after(LOG_MS, exit)
  process.stdout.write("", () => after(LOG_MS, exit))
  void impatient.then(() => after(ANSWERS_MS, exit))
}
