export type Json = Readonly<Record<string, unknown>>

/** How a test server behaves. Everything is plain data, so it can be passed on a command line. */
export interface Script {
  /** Shown by the `whoami` tool, to tell one definition's server from another's. */
  readonly label?: string
  /** Default: `legacy`. */
  readonly era?: "legacy" | "modern" | "both"
  /** Its tools, in place of the built-in ones. A name is a built-in tool, or else one that echoes its arguments. */
  readonly tools?: ReadonlyArray<unknown>
  /** What a tool answers, by its name. */
  readonly results?: Readonly<Record<string, Json>>
  /** It has resources and prompts only. */
  readonly noTools?: boolean
  readonly pageSize?: number
  /** What the last page gives as its cursor: the first page's again, or null. */
  readonly lastCursor?: "repeat" | "null"
  readonly ping?: "error" | "ignore"
  /** It answers nothing for this long after it starts. */
  readonly startDelayMs?: number
  /** It answers nothing until this file exists. */
  readonly gate?: string
  /** A file to which it appends a JSON line for its start and for each message. */
  readonly journal?: string

  /** stdio: it writes this to stderr, with `$NAME` read from its environment, as it starts. */
  readonly stderr?: string
  /** stdio: it exits with this code as it starts. */
  readonly exitCode?: number
  /** stdio: it writes a banner and log lines to stdout, and this many bytes to stderr. */
  readonly noiseBytes?: number
  /** stdio: it ignores the end of its stdin, and SIGTERM. */
  readonly stubborn?: boolean
  /** stdio: it exits if another live server holds this file, as one that needs a port would. */
  readonly lock?: string
}

export interface Message {
  readonly jsonrpc: "2.0"
  readonly id?: string | number
  readonly method?: string
  readonly params?: Json
  readonly result?: Json
  readonly error?: { readonly code: number; readonly message: string; readonly data?: unknown }
}

export const asJson = (value: unknown): Json => (typeof value === "object" && value !== null ? { ...value } : {})

/** Thrown by a handler to answer with a JSON-RPC error. */
export class RpcError extends Error {
  constructor(
    readonly code: number,
    message: string,
    readonly data?: unknown,
  ) {
    super(message)
  }
}
