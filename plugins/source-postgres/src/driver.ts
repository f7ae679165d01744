import { Socket } from "node:net"
import type { ConfigError } from "@mcpstore/plugin"
import * as Data from "effect/Data"
import * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { Client, Pool, PoolClient } from "pg"
import type { Settings } from "./options.js"
import { explainTls, systemTls } from "./tls.js"
import { refusal } from "./url.js"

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
  /** A connection from the pool, to the first host that is the primary. */
  readonly connect: () => Promise<PoolClient>
  /** For each host, the likeliest first: what makes a connection outside the pool, not yet opened. */
  readonly clients: () => ReadonlyArray<() => Client>
}

interface Server {
  readonly name: string
  readonly pool: Pool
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
  if (error instanceof DatabaseError) return error
  const code = codeOf(error)
  const verdict = error instanceof Error && "severity" in error && !OUTAGE_STATES.test(String(code))
  // A host with several addresses fails with an AggregateError, which has a code and no message.
  const message = error instanceof Error ? error.message || String(code) : String(error)
  return new DatabaseError({ message: explainTls(message, code), outage: !verdict, sent, code })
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

/** Finds the primary among several hosts. Whichever answered last is asked first. */
const failover = (servers: ReadonlyArray<Server>): Driver => {
  const checked = new WeakSet<PoolClient>()
  let order = servers

  const connectToPrimary = async ({ pool }: Server): Promise<PoolClient> => {
    const client = await pool.connect()
    if (checked.has(client)) return client
    try {
      const { rows } = await client.query("SHOW transaction_read_only")
      if (rows[0]?.transaction_read_only !== "off") throw new Error("it is a standby, or read-only")
    } catch (error) {
      client.release(true)
      throw error
    }
    checked.add(client)
    return client
  }

  const connect = async (): Promise<PoolClient> => {
    const failures: Array<readonly [Server, DatabaseError]> = []
    for (const server of order) {
      try {
        const client = await connectToPrimary(server)
        order = [server, ...servers.filter((other) => other !== server)]
        return client
      } catch (error) {
        failures.push([server, databaseError(error, false)])
      }
    }
    const message = failures.map(([{ name }, error]) => `${name}: ${error.message}`).join("; ")
    throw new DatabaseError({ message, outage: failures.some(([, { outage }]) => outage), sent: false })
  }

  return { connect, clients: () => order.map(({ client }) => client) }
}

export const makeDriver = Effect.fnUntraced(function* ({
  url,
  timeoutMs,
}: Settings): Effect.fn.Return<Driver, ConfigError, Scope.Scope> {
  const pg = yield* load
  const sockets = new Set<Socket>()
  const ssl = yield* Effect.try({
    try: () => url.system && systemTls(url.system),
    catch: (error) => refusal(`The database cannot be used: ${databaseError(error, false).message}.`),
  })
  const shared = {
    ssl,
    fallback_application_name: "mcpstore",
    connectionTimeoutMillis: timeoutMs,
    query_timeout: timeoutMs,
    stream: () => {
      const socket = new Socket()
      sockets.add(socket)
      return socket.once("close", () => sockets.delete(socket))
    },
  }

  const servers = url.hosts.map(({ name, url: connectionString }): Server => {
    const config = { ...shared, connectionString }
    // A connection's error also fails its query, and is dealt with there.
    const pool = new pg.Pool({ ...config, max: POOL_SIZE })
    pool.on("error", ignore).on("connect", (client) => client.on("error", ignore))
    return { name, pool, client: () => new pg.Client(config).on("error", ignore) }
  })

  yield* Effect.addFinalizer(() =>
    Effect.promise(() => Promise.all(servers.map(({ pool }) => pool.end()))).pipe(
      Effect.timeoutOption(GOODBYE_MS),
      Effect.map(() => sockets.forEach((socket) => socket.destroy())),
    ),
  )
  const [only] = servers
  // A single host is used as it is, since a standby can still be read.
  if (only && servers.length === 1) return { connect: () => only.pool.connect(), clients: () => [only.client] }
  return failover(servers)
})
