import { once } from "node:events"
import { createServer, type ServerResponse } from "node:http"
import { createInterface } from "node:readline"
import { messageOf } from "@mcpstore/kernel"
import { UsageError } from "../exit.js"
import { note } from "../output.js"

const WAIT_MINUTES = 15
const LOOPBACK: ReadonlyMap<string, string> = new Map([
  ["localhost", "127.0.0.1"],
  ["127.0.0.1", "127.0.0.1"],
  ["[::1]", "::1"],
])

/** Where the answer to a login arrives: at a loopback port, or pasted into the terminal. */
export interface Callback {
  readonly redirectUri: string
  /** Waits for an address with this `state`, gives it to `finish`, and tells the browser how that went. */
  readonly receive: (state: string | null, finish: (url: string) => Promise<void>) => Promise<void>
  readonly close: () => void
}

const stateIn = (url: string): string | null | undefined =>
  URL.canParse(url, "http://localhost") ? new URL(url, "http://localhost").searchParams.get("state") : undefined

const reply = (response: ServerResponse | undefined, status: number, text: string): Promise<void> =>
  new Promise((resolve) => {
    if (!response || response.destroyed) return resolve()
    const headers = { "content-type": "text/plain; charset=utf-8", "x-content-type-options": "nosniff" }
    response.on("close", resolve).writeHead(status, headers).end(`${text}\n`)
  })

/**
 * Listens at `wanted` if that is a loopback address, where port 0 picks a free one. For any other address it listens
 * at `forwardedPort`, if a tunnel or proxy leads there.
 */
export const openCallback = async (wanted: string, forwardedPort?: number): Promise<Callback> => {
  if (!URL.canParse(wanted)) throw new UsageError(`The redirect URI ${JSON.stringify(wanted)} is not an address.`)
  const url = new URL(wanted)
  const host = url.protocol === "http:" ? LOOPBACK.get(url.hostname) : undefined
  const port = host === undefined ? forwardedPort : Number(url.port || 80)
  const server = createServer()
  if (port !== undefined) {
    await once(server.listen(port, host ?? "127.0.0.1"), "listening").catch((error: unknown) => {
      throw new Error(`Cannot listen at the redirect URI ${wanted}: ${messageOf(error)}`)
    })
  }
  const address = server.address()
  const picked = host !== undefined && port === 0 && typeof address === "object" && address
  if (picked) url.port = String(picked.port)

  const receive: Callback["receive"] = async (state, finish) => {
    const lines = createInterface({ input: process.stdin })
    let timer: NodeJS.Timeout | undefined
    const [given, response] = await new Promise<readonly [string, ServerResponse?]>((resolve, reject) => {
      const late = new Error(`The login was not finished within ${WAIT_MINUTES} minutes.`)
      timer = setTimeout(reject, WAIT_MINUTES * 60_000, late)
      server.on("request", ({ url: path = "" }, answer) => {
        if (stateIn(path) === state) resolve([path, answer])
        else void reply(answer, 404, "This is not the answer to the login in progress.")
      })
      lines.on("line", (line) => {
        if (stateIn(line.trim()) === state) resolve([line.trim()])
        else if (line.trim() !== "") note("That is not the answer to this login. Paste the whole address.")
      })
      lines.on("close", () => server.listening || reject(new Error("The input ended before an address was pasted.")))
    }).finally(() => {
      clearTimeout(timer)
      lines.close()
    })

    await finish(given).catch(async (error: unknown) => {
      await reply(response, 400, "The login failed. The terminal says why.")
      throw error
    })
    await reply(response, 200, "You are logged in, and can close this page.")
  }

  // An authorization server compares the text, so a given address is not normalised.
  const redirectUri = picked ? url.href : wanted
  return { redirectUri, receive, close: () => server.close().closeAllConnections() }
}
