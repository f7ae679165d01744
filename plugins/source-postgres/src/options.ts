import { resolve } from "node:path"
import { type DatabaseUrl, readUrl, refusal } from "./url.js"

export interface PostgresOptions {
  /** Such as `postgres://user:password@host:5432/database?sslmode=verify-full`. Of several hosts, the primary is used. */
  readonly url: string
  /** Spaces in one database share nothing. Default: `default`. */
  readonly space?: string
  /**
   * Encrypts logins: 32 or more random characters. Of several keys with commas between them, the first encrypts and
   * any decrypts. Default: `MCPSTORE_ENCRYPTION_KEY`. Without a key, no login can be saved.
   */
  readonly encryptionKey?: string
  /** Relative paths in the config start here. Default: the current folder. */
  readonly baseDir?: string
  /** How often to look for a change whose notification was lost. Default: 30. */
  readonly pollSeconds?: number
  /** How long to wait for a connection, and for an answer. Default: 5. */
  readonly timeoutSeconds?: number
}

export interface Settings {
  readonly url: DatabaseUrl
  /** The database and the space, with no credentials. */
  readonly name: string
  readonly space: string
  readonly keys: ReadonlyArray<string>
  readonly baseDir: string
  readonly pollMs: number
  readonly timeoutMs: number
}

const SHORTEST_KEY = 32
const LONGEST_SECONDS = 86_400

const keysIn = (text: string): Array<string> => {
  const keys = text === "" ? [] : text.split(",").map((key) => key.trim())
  if (keys.every((key) => key.length >= SHORTEST_KEY)) return keys
  throw refusal(
    `An encryption key must have ${SHORTEST_KEY} characters or more, and no comma. Make one with: openssl rand -hex 32`,
  )
}

const millis = (option: string, seconds: number): number => {
  if (typeof seconds === "number" && seconds > 0 && seconds <= LONGEST_SECONDS) return Math.ceil(seconds * 1000)
  throw refusal(`${option} must be a number above 0, and ${LONGEST_SECONDS} at most.`)
}

export const settingsOf = (options: PostgresOptions): Settings => {
  const { space = "default", baseDir = ".", pollSeconds = 30, timeoutSeconds = 5 } = options
  if (typeof space !== "string" || !/^[\w.-]{1,63}$/.test(space))
    throw refusal("A space's name must be 1 to 63 letters, digits, dots, hyphens or underscores.")
  const url = readUrl(options.url)
  return {
    url,
    name: `${url.name}#${space}`,
    space,
    keys: keysIn(options.encryptionKey ?? process.env.MCPSTORE_ENCRYPTION_KEY ?? ""),
    baseDir: resolve(baseDir),
    pollMs: millis("pollSeconds", pollSeconds),
    timeoutMs: millis("timeoutSeconds", timeoutSeconds),
  }
}
