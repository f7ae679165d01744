// A company's network on loopback: its names, its proxy and its certificate authority.
import { execFileSync } from "node:child_process"
import dns from "node:dns"
import { syncBuiltinESMExports } from "node:module"
import { connect } from "node:net"
import { onTestFinished, vi } from "vitest"
import { httpServer, makeSpace, openStore, textOf } from "../support/space.ts"
import { forward, listen } from "./loopback.ts"

/** Until the test ends, every name is 127.0.0.1 in this process, and the environment names no proxy. */
export const resolveAllToLoopback = () => {
  const { lookup } = dns
  const spy = vi.spyOn(dns, "lookup").mockImplementation((_, ...rest) => lookup("127.0.0.1", ...rest))
  syncBuiltinESMExports()
  onTestFinished(() => {
    spy.mockRestore()
    syncBuiltinESMExports()
  })
  for (const name of Object.keys(process.env)) if (/^(https?|no)_proxy$/i.test(name)) vi.stubEnv(name, undefined)
}

/** A test server behind a front, which passes on each request that `before` does not answer by returning a truth. */
export const fronted = async (before = () => false, { tls, ...script } = {}) => {
  const behind = await httpServer(script)
  const front = await listen(
    async (request, response) => (await before(request, response)) || forward(request, response, behind.port),
    tls,
  )
  return { ...front, behind, url: `${front.origin}/mcp` }
}

/**
 * A proxy that takes every host for 127.0.0.1. Like most, it wants plain HTTP as a request to forward. `seen` holds
 * the method and target of each request.
 */
export const startProxy = async ({ login, tls } = {}) => {
  const seen = []
  const admits = (headers) => !login || headers["proxy-authorization"] === `Basic ${btoa(login)}`
  const { origin, port, server } = await listen(({ method, url, body, headers: given }, response) => {
    seen.push(`${method} ${url}`)
    if (!admits(given)) return response.writeHead(407).end(`Who is ${given["proxy-authorization"]}?`)
    const { "proxy-authorization": _, ...headers } = given
    const target = new URL(url)
    return forward({ method, headers, body, url: target.pathname + target.search }, response, target.port)
  }, tls)
  server.on("connect", ({ url, headers }, socket) => {
    seen.push(`CONNECT ${url}`)
    socket.on("error", () => undefined)
    onTestFinished(() => void socket.destroy())
    if (!admits(headers)) return void socket.end("HTTP/1.1 407 Who?\r\n\r\n")
    const onward = connect(Number(url.split(":").at(-1)), "127.0.0.1", () => {
      socket.write("HTTP/1.1 200 OK\r\n\r\n")
      socket.pipe(onward).pipe(socket)
    })
    onward.on("error", () => socket.end("HTTP/1.1 502 Gone\r\n\r\n"))
    socket.on("close", () => onward.destroy())
  })
  return { origin, port, seen }
}

/** A private CA. `issue` gives the `cert` and `key` for a common name and its alternative names. */
export const makeAuthority = () => {
  const space = makeSpace()
  const make = (name, ...more) => {
    const key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", `${name}.key`]
    const options = { cwd: space.dir, stdio: "pipe" }
    execFileSync("openssl", ["req", "-x509", ...key, "-out", `${name}.pem`, "-subj", `/CN=${name}`, ...more], options)
    return { cert: space.read(`${name}.pem`), key: space.read(`${name}.key`) }
  }
  const signed = ["-CA", "ca.pem", "-CAkey", "ca.key", "-addext", "basicConstraints=CA:FALSE"]
  return {
    ca: make("ca").cert,
    issue: (name, names = "IP:127.0.0.1") => make(name, ...signed, "-addext", `subjectAltName=${names}`),
  }
}

/** The store's view of one service, `s`, once that has listed its tools or failed. */
export const serve = async (s) => (await openStore({ config: { mcpServers: { s } } })).forStore()

export const echo = async (context, options = {}) => textOf(await context.callTool("s_echo", { text: "hi" }, options))
