import { spawn } from "node:child_process"
import { once } from "node:events"
import { existsSync } from "node:fs"
import { setTimeout } from "node:timers/promises"
import { type Json, RpcError, type Script } from "./script.js"

/** What a tool can do while it runs. */
export interface Call {
  readonly script: Script
  readonly signal: AbortSignal
  readonly headers: Json
  readonly meta: Json
  /** Lasts as long as the connection. */
  readonly memory: Map<string, unknown>
  readonly notify: (method: string, params: Json) => void
  readonly announce: (method: string, params?: Json) => void
  /** Asks the client, in the way of the era. */
  readonly ask: (method: string, params: Json) => Promise<Json>
  readonly addTool: (name: string) => void
  readonly crash: () => void
}

export interface BuiltIn {
  readonly description: string
  readonly properties?: Readonly<Record<string, "string" | "number" | "boolean">>
  readonly required?: ReadonlyArray<string>
  readonly run: (args: Json, call: Call) => Json | Promise<Json>
}

/** A PNG of one red pixel. */
const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4z8AAAAMBAQDJ/pLvAAAAAElFTkSuQmCC"

export const text = (value: unknown): Json => ({
  content: [{ type: "text", text: typeof value === "string" ? value : JSON.stringify(value) }],
})

export const structured = (value: Json): Json => ({ ...text(value), structuredContent: value })

export const untilExists = async (path: string, signal?: AbortSignal): Promise<void> => {
  while (!existsSync(path)) await setTimeout(10, undefined, { signal, ref: false })
}

const whoami = ({ script, headers, meta }: Call): Json =>
  structured({
    pid: process.pid,
    label: script.label,
    cwd: process.cwd(),
    argv: process.argv.slice(3),
    env: process.env,
    headers,
    meta,
  })

export const builtIns: ReadonlyMap<string, BuiltIn> = new Map<string, BuiltIn>(
  Object.entries<BuiltIn>({
    echo: { description: "Gives its text back.", properties: { text: "string" }, run: (args) => text(args.text ?? "") },
    add: {
      description: "Adds two numbers.",
      properties: { a: "number", b: "number" },
      required: ["a", "b"],
      run: ({ a, b }) => text(Number(a) + Number(b)),
    },
    whoami: { description: "Tells of the process and the request.", run: (_, call) => whoami(call) },
    sleep: {
      description: "Waits for some milliseconds, or for a file to exist, and then does as whoami.",
      properties: { ms: "number", file: "string" },
      run: async ({ ms, file }, call) => {
        await (typeof file === "string"
          ? untilExists(file, call.signal)
          : setTimeout(Number(ms), undefined, { signal: call.signal }))
        return whoami(call)
      },
    },
    block: {
      description: "Keeps the whole process busy until a file exists.",
      properties: { file: "string" },
      run: ({ file }, call) => {
        while (!existsSync(String(file))) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10)
        return whoami(call)
      },
    },
    hang: {
      description: "Never answers.",
      run: (_, { signal }) => once(signal, "abort").then(() => text("cancelled")),
    },
    crash: {
      description: "Dies in the middle of the call.",
      run: (_, { crash }) => (crash(), new Promise<Json>(() => undefined)),
    },
    fail: {
      description: "Answers with a tool error.",
      properties: { text: "string" },
      run: (args) => ({ ...text(args.text ?? "It failed."), isError: true }),
    },
    reject: {
      description: "Answers with a protocol error.",
      properties: { text: "string" },
      run: (args) =>
        Promise.reject(new RpcError(-32602, typeof args.text === "string" ? args.text : "Rejected.", args)),
    },
    set: {
      description: "Remembers a value.",
      properties: { value: "string" },
      run: ({ value }, { memory }) => {
        memory.set("value", value)
        return text("ok")
      },
    },
    get: { description: "Gives the remembered value.", run: (_, { memory }) => text(memory.get("value") ?? "nothing") },
    image: {
      description: "Gives an image.",
      run: () => ({ content: [{ type: "image", data: PIXEL, mimeType: "image/png" }] }),
    },
    big: {
      description: "Gives a text of this many bytes.",
      properties: { bytes: "number" },
      run: ({ bytes }) => text("x".repeat(Number(bytes))),
    },
    progress: {
      description: "Reports three steps of progress, and logs one line.",
      run: (_, { notify, meta }) => {
        notify("notifications/message", { level: "info", data: "working" })
        const { progressToken } = meta
        if (progressToken !== undefined)
          for (const progress of [1, 2, 3]) notify("notifications/progress", { progressToken, progress, total: 3 })
        return text("done")
      },
    },
    add_tool: {
      description: "Adds a tool, and announces it unless quiet.",
      properties: { name: "string", quiet: "boolean" },
      run: ({ name, quiet }, { addTool, announce }) => {
        addTool(String(name))
        if (quiet !== true) announce("notifications/tools/list_changed")
        return text("added")
      },
    },
    announce: {
      description: "Sends a notification to every client.",
      properties: { method: "string", uri: "string" },
      run: ({ method, uri }, { announce }) => {
        announce(String(method), { uri })
        return text("announced")
      },
    },
    elicit: {
      description: "Asks the user for a name.",
      run: async (_, { ask }) => {
        const requestedSchema = { type: "object", properties: { name: { type: "string" } } }
        return structured(await ask("elicitation/create", { mode: "form", message: "Who are you?", requestedSchema }))
      },
    },
    sample: {
      description: "Asks the client's model.",
      run: async (_, { ask }) =>
        structured(
          await ask("sampling/createMessage", {
            maxTokens: 10,
            messages: [{ role: "user", content: { type: "text", text: "Hello" } }],
          }),
        ),
    },
    daemonize: {
      description: "Starts a process in a session of its own, which lives for five minutes.",
      run: () =>
        structured({
          pid: spawn(process.execPath, ["-e", "setTimeout(() => {}, 3e5)"], { detached: true, stdio: "ignore" }).pid,
        }),
    },
  }),
)

/** A tool as it is listed. Anything but a name is listed as it was given, however malformed. */
export const definitionOf = (tool: unknown): unknown => {
  if (typeof tool !== "string") return tool
  const { description = "Gives its arguments back.", properties = {}, required } = builtIns.get(tool) ?? {}
  const typed = Object.fromEntries(Object.entries(properties).map(([name, type]) => [name, { type }]))
  return { name: tool, description, inputSchema: { type: "object", properties: typed, required } }
}
