import { onTestFinished } from "vitest"
import { startCli } from "../support/processes.ts"

/**
 * Runs `mcpstore serve` on a free port until the test ends. `space` is from `makeSpace`; leave it out with `--source`.
 * `request` gives `{ status, headers, body, text }`, and sends the admin token unless `token` is another or null.
 */
export const startDaemon = async (space, { args = [], env = {} } = {}) => {
  const running = startCli(["serve", "--port", "0", ...(space ? ["-c", space.config] : []), ...args], { env })
  const { child, output, ended } = running
  const stop = () => (child.kill("SIGTERM"), ended)
  onTestFinished(stop)

  const [, url, link] = await new Promise((resolve, reject) => {
    child.stdout.on("data", () => {
      const match = /^listening on (\S+)\ndashboard: (\S+)\n/.exec(output.stdout)
      if (match) resolve(match)
    })
    void ended.then(({ code, stderr }) => reject(new Error(`The daemon exited with ${code}: ${stderr}`)))
  })
  const adminToken = env.MCPSTORE_TOKEN ?? link.split("#token=")[1]

  const request = async (method, path, { body, token = adminToken, headers = {}, signal } = {}) => {
    const response = await fetch(url + path, {
      method,
      signal,
      headers: { ...(token !== null && { authorization: `Bearer ${token}` }), ...headers },
      ...(body !== undefined && { body: typeof body === "string" ? body : JSON.stringify(body) }),
    })
    const text = await response.text()
    const isJson = /json/.test(response.headers.get("content-type") ?? "")
    return { status: response.status, headers: response.headers, text, body: isJson ? JSON.parse(text) : undefined }
  }

  /** The body of a GET that must succeed. */
  const get = async (path, options) => {
    const { status, body, text } = await request("GET", path, options)
    if (status !== 200) throw new Error(`GET ${path} gave ${status}: ${text}`)
    return body
  }

  return { ...running, url, link, token: adminToken, request, get, stop }
}
