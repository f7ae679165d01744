import { Socket } from "node:net"
import type { ConfigError } from "@mcpstore/plugin"
import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { Client, Pool } from "pg"
import { refusal, type Settings } from "./options.js"

export class DatabaseError extends Data.TaggedError("DatabaseError")<{
  readonly message: string
  /** The database gave no verdict: it is down, out of reach or too slow. */
  readonly outage: boolean
  /** The statement was sent, so after an outage it may have taken effect. */
  readonly sent: boolean
  readonly code?: unknown
}> {}

/** `pg`, with a time limit on all that it does. Closing the scope ends every connection, answered or not. */
export interface Driver {
  readonly pool: Pool
  /** A connection outside the pool, not yet opened. */
  readonly client: () => Client
}

export const POOL_SIZE = 4
const GOODBYE_MS = 250
/** The classes of SQLSTATE for a broken connection, a lack of resources, and a shutdown or cancellation. */
const OUTAGE_STATES = /^(08|53|57)/

const ignore = (): void => undefined

const codeOf = (error: unknown): unknown => (error instanceof Error && "code" in error ? error.code : undefined)

/** Keeps only the message: the driver's errors can hold the client, and so the password. */
export const databaseError = (error: unknown, sent: boolean): DatabaseError => {
  const code = codeOf(error)
  const verdict = error instanceof Error && "severity" in error && !OUTAGE_STATES.test(String(code))
  // A host with several addresses fails with an AggregateError, which has a code and no message.
  const message = error instanceof Error ? error.message || String(code) : String(error)
  return new DatabaseError({ message, outage: !verdict, sent, code })
}

const load = Effect.tryPromise({
  try: async () => (await import("pg")).default,
  catch: (error) =>
    refusal(
      codeOf(error) === "ERR_MODULE_NOT_FOUND"
        ? "The PostgreSQL source needs the package pg. Install it beside mcpstore: npm install pg"
        : `The package pg could not be loaded: ${String(error)}`,
    ),
})

export const makeDriver = Effect.fnUntraced(function* ({
  url,
  timeoutMs,
}: Settings): Effect.fn.Return<Driver, ConfigError, Scope.Scope> {
  const pg = yield* load
  const sockets = new Set<Socket>()
  const config = {
    connectionString: url,
    fallback_application_name: "mcpstore",
    connectionTimeoutMillis: timeoutMs,
    query_timeout: timeoutMs,
    stream: () => {
      const socket = new Socket()
      sockets.add(socket)
      return socket.once("close", () => sockets.delete(socket))
    },
  }

  // A connection's error also fails its query, and is dealt with there.
  const pool = new pg.Pool({ ...config, max: POOL_SIZE })
  pool.on("error", ignore).on("connect", (client) => client.on("error", ignore))

  yield* Effect.addFinalizer(() =>
    Effect.promise(() => pool.end()).pipe(
      Effect.timeoutOption(GOODBYE_MS),
      Effect.map(() => sockets.forEach((socket) => socket.destroy())),
    ),
  )
  return { pool, client: () => new pg.Client(config).on("error", ignore) }
})
