import assert from "node:assert/strict"
import { writeFile } from "node:fs/promises"
import { join } from "node:path"
import type { ServiceDefinition } from "@mcpstore/kernel"
import type { Context, Store, StoreOptions } from "@mcpstore/sdk"
import type { Script } from "@mcpstore/test-server"
import { type Bench, type Check, check, until, within } from "./Check.js"
import { assertNoErrors, AWKWARD_TEXT, openStore, registers, type Subject, textOf } from "./subject.js"
import { makeTestServer, type ObservedServer, type TestServer } from "./TestServer.js"

export interface Served {
  /** What a user would write under `mcpServers` to reach it. Its `type` is the transport's name. */
  readonly definition: ServiceDefinition
  /** Stops listening. */
  readonly close?: () => unknown
}

export interface TransportSubject extends Subject {
  /** Puts the server behind the transport's kind of wire. It is called once for each check. */
  readonly serve: (server: TestServer) => Served | Promise<Served>
}

interface Connected {
  readonly store: Store
  readonly context: Context
  readonly server: ObservedServer
}

const LARGE_CHARACTERS = 1_000_000

const connect = async (
  bench: Bench,
  subject: TransportSubject,
  script: Script = {},
  options: StoreOptions = {},
): Promise<Connected> => {
  const server = makeTestServer(bench, script)
  const served = await subject.serve(server)
  bench.defer(() => served.close?.())
  const services = { test: { ...served.definition, type: subject.name, callTimeoutSeconds: 20, drainSeconds: 1 } }
  const { store } = await openStore(bench, subject, { services, ...options })
  assertNoErrors(store)
  const service = store.forStore().getService("test")
  assert.equal(service?.state, "healthy", `It did not connect: ${service?.error}`)
  return { store, context: store.forStore(), server }
}

const echo = async (context: Context, text: string): Promise<string> => textOf(await context.callTool("echo", { text }))

const isAlive = (pid: number): boolean => {
  try {
    return process.kill(pid, 0)
  } catch {
    return false
  }
}

/** What every transport must do, checked through a real store against a real server. */
export const transportContract = (subject: TransportSubject): Array<Check> => [
  registers("transport", subject),

  check("lists tools over several pages, and carries text unchanged", async (bench) => {
    const { context } = await connect(bench, subject, { tools: ["add", "echo", "fail"], pageSize: 1 })
    const listed = context.listTools().map(({ originalName }) => originalName)
    assert.deepEqual(listed.toSorted(), ["add", "echo", "fail"])
    assert.equal(await echo(context, AWKWARD_TEXT), AWKWARD_TEXT)
  }),

  check("carries a message of several megabytes each way", async (bench) => {
    const { context } = await connect(bench, subject)
    // Three bytes each, so that some fall across the edge of a chunk.
    const text = "世".repeat(LARGE_CHARACTERS)
    assert.ok((await echo(context, text)) === text, "A large text came back changed.")
  }),

  check("carries many calls at once, and lets a quick one pass a slow one", async (bench) => {
    const { context } = await connect(bench, subject)
    const file = join(bench.folder, "gate")
    const texts = Array.from({ length: 30 }, (_, index) => `call ${index}`)
    const quick = async (): Promise<void> => {
      assert.deepEqual(await Promise.all(texts.map((text) => echo(context, text))), texts)
      await writeFile(file, "")
    }
    await Promise.all([context.callTool("sleep", { file }), quick()])
  }),

  check("carries errors, and stays connected", async (bench) => {
    const { context, server } = await connect(bench, subject)
    assert.equal((await context.callTool("fail")).isError, true)
    await assert.rejects(context.callTool("reject"), { code: "ProtocolError" })
    assert.equal(await echo(context, "after"), "after")
    assert.equal(server.journal("notifications/initialized").length, 1, "It connected again.")
  }),

  check("carries the server's notifications and requests, in order", async (bench) => {
    const answer = { action: "accept", content: { name: "a name" } } as const
    const { context } = await connect(bench, subject, {}, { onElicitation: async () => answer })
    const steps: Array<number> = []
    await context.callTool("progress", {}, { onProgress: ({ progress }) => void steps.push(progress) })
    assert.deepEqual(steps, [1, 2, 3])
    assert.deepEqual((await context.callTool("elicit")).structuredContent, answer)
  }),

  check("carries a cancellation", async (bench) => {
    const { context, server } = await connect(bench, subject)
    const caller = new AbortController()
    const ended = context.callTool("hang", {}, { signal: caller.signal }).catch(() => undefined)
    await until("the call to arrive", () => server.journal("tools/call").length === 1)
    caller.abort()
    await ended
    await until("the cancellation to arrive", () => server.journal("aborted").length === 1)
  }),

  check("reports a lost connection, sends no call twice, and connects again", async (bench) => {
    const { context, server } = await connect(bench, subject)
    const outcome = await context.callTool("crash").catch((error: unknown) => error)
    assert.match(String(outcome), /^CallInterrupted/, `The wire must call onclose when it is lost: ${String(outcome)}`)
    assert.equal(await echo(context, "again"), "again")
    assert.equal(server.journal("tools/call").filter(({ name }) => name === "crash").length, 1)
  }),

  check("lets go of the server when the store closes", async (bench) => {
    const { store, server } = await connect(bench, subject)
    await within("close() to resolve", store.close())
    await until("the server to see the connection end", () => !server.journal("start").some(({ pid }) => isAlive(pid)))
  }),
]
