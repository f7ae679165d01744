import { randomBytes } from "node:crypto"
import { once } from "node:events"
import { connect, createServer } from "node:net"
import * as Context from "effect/Context"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Layer from "effect/Layer"
import * as Scope from "effect/Scope"
import { ConfigSource, StateStore, TenantNews } from "mcpstore/plugin"
import { postgres } from "mcpstore/postgres"
import pg from "pg"
import { inject, onTestFinished } from "vitest"
import { startCluster, stopCluster } from "./cluster.mjs"

export const KEY = "a key for tests that is long enough to be accepted"

/** A replica on a busy machine must not take a slow answer for an outage. */
const PATIENT = { timeoutSeconds: 60 }

const queryAt = async (connectionString, text, values) => {
  const client = new pg.Client({ connectionString })
  await client.connect()
  try {
    return (await client.query(text, values)).rows
  } finally {
    await client.end()
  }
}

/** A way to the database through loopback, which a test can break as a network would. */
const startRelay = async (url) => {
  const { host, port } = new pg.Client({ connectionString: url })
  const sockets = new Set()
  let mode = "open"
  const track = (socket) => {
    sockets.add(socket)
    return socket.on("error", () => undefined).on("close", () => sockets.delete(socket))
  }
  const server = createServer({ allowHalfOpen: true, noDelay: true }, (near) => {
    track(near)
    if (mode === "cut") near.destroy()
    if (mode !== "open") return
    const far = track(host.startsWith("/") ? connect(`${host}/.s.PGSQL.${port}`) : connect(port, host))
    near.pipe(far).pipe(near)
  })
  await once(server.listen(0, "127.0.0.1"), "listening")
  const cut = () => {
    mode = "cut"
    for (const socket of sockets) socket.destroy()
  }
  onTestFinished(() => (cut(), void server.close()))

  const relayed = new URL(url)
  relayed.searchParams.delete("host")
  relayed.host = `127.0.0.1:${server.address().port}`
  return {
    url: relayed.href,
    source: (options = {}) => postgres({ url: relayed.href, ...PATIENT, ...options }),
    /** Ends every connection, and each new one. */
    cut,
    /** Swallows everything. The connections that exist now stay dead, and are never closed. */
    freeze: () => {
      mode = "frozen"
      for (const socket of sockets) socket.unpipe().pause()
    },
    mend: () => void (mode = "open"),
  }
}

/** An empty schema of the test's own, which is dropped when the test ends. */
export const makeDatabase = async () => {
  const cluster = inject("cluster")
  const schema = `mcpstore_test_${randomBytes(6).toString("hex")}`
  await queryAt(cluster.url, `CREATE SCHEMA ${schema}`)
  onTestFinished(() => queryAt(cluster.url, `DROP SCHEMA ${schema} CASCADE`))
  const scoped = new URL(cluster.url)
  scoped.searchParams.set("options", `-csearch_path=${schema}`)
  const url = scoped.href

  /** The real server is stopped if it is ours. One that `DATABASE_URL` names is only cut off. */
  const restartable = async () => {
    if (!cluster.dir) {
      const relay = await startRelay(url)
      return { url: relay.url, stop: async () => relay.cut(), start: async () => relay.mend() }
    }
    let stopped = false
    const start = async () => stopped && ((stopped = false), await startCluster(cluster.dir))
    onTestFinished(start)
    return { url, start, stop: () => ((stopped = true), stopCluster(cluster.dir)) }
  }

  return {
    url,
    schema,
    source: (options = {}) => postgres({ url, ...PATIENT, ...options }),
    query: (text, values = []) => queryAt(url, text, values),
    relay: () => startRelay(url),
    restartable,
  }
}

export const run = (effect) => Effect.runPromise(effect)

/** Runs a scoped effect. Its scope ends with `close`, or with the test. */
export const hold = async (effect) => {
  const scope = Scope.makeUnsafe()
  const close = () => run(Scope.close(scope, Exit.void))
  onTestFinished(close)
  return { value: await run(Scope.provide(effect, scope)), close }
}

/** The services of a source, as the kernel would get them. */
export const servicesOf = async (source) => {
  const { value, close } = await hold(Layer.build(source))
  const [config, state, news] = [ConfigSource, StateStore, TenantNews].map((tag) => Context.get(value, tag))
  return { config, state, news, close }
}
