import type { AnyMonitor } from "../plugin/Monitor.js"
import type { AnyTransport } from "../plugin/Transport.js"

/** What an untrusted config may do all the same. */
export interface Allowance {
  readonly stdio?: boolean
  readonly privateNetwork?: boolean
}

/** What a compile depends on, beside the documents. */
export interface Environment {
  readonly baseDir: string
  readonly env: Readonly<Record<string, string | undefined>>
  readonly transports: ReadonlyArray<AnyTransport>
  readonly monitors: ReadonlyArray<AnyMonitor>
  /** Definitions declared in code. They are trusted even when the documents are not. */
  readonly declared: Readonly<Record<string, unknown>>
  /** Set when the documents come from a tenant. */
  readonly untrusted?: Allowance | undefined
  /** Why the config can never be written, if that is so. */
  readonly readOnly?: string | undefined
  /** Set when nothing will be started, so that a missing secret is only a warning. */
  readonly offline?: boolean
  /** Set when the plugins that the config names were left unloaded, so that an unknown transport may be theirs. */
  readonly pluginsSkipped?: boolean
}
