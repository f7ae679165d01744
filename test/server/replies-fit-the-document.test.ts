import Ajv from "ajv/dist/2020.js"
import { expect, test } from "vitest"
import { makeSpace, stdioServer } from "../support/space.ts"
import { startDaemon } from "./daemon.ts"

test("each route that gives JSON has a schema, and what it gives fits it", async () => {
  const space = makeSpace({
    "mcp.json": { mcpServers: { s: stdioServer(), down: stdioServer({ exitCode: 1, stderr: "no" }) } },
    "client_services.json": { all: { s: { service: "s", excludeTools: ["crash"] } } },
    "agent_clients.json": { a: ["all"] },
  })
  const daemon = await startDaemon(space)
  await daemon.get("/api/ready")
  const { paths, components } = await daemon.get("/api/openapi.json")
  const ajv = new Ajv({ strict: false })
  const problemsWith = ({ schema }, body) => (ajv.validate({ ...schema, components }, body) ? "" : ajv.errorsText())

  const names = { tools: "s_echo", prompts: "s_greet", clients: "all" }
  const harmless = /\/(call|get|check|refresh|network|reload)$/
  let checked = 0
  for (const [pattern, methods] of Object.entries(paths)) {
    for (const [method, { responses }] of Object.entries(methods)) {
      const json = (responses[200] ?? responses[201])?.content["application/json"]
      if (!json) continue
      expect(Object.keys(json.schema), pattern).not.toEqual([])
      if (method !== "get" && !harmless.test(pattern)) continue
      const path = pattern.replace("{id}", "a").replace(/(\w+)\/\{name\}/, (_, kind) => `${kind}/${names[kind] ?? "s"}`)
      const query = { read: "?uri=test://test/readme&service=s", search: "?query=echo" }[path.split("/").at(-1)] ?? ""
      const { status, body } = await daemon.request(method.toUpperCase(), path + query, {
        body: method === "get" ? undefined : {},
      })
      expect([status, problemsWith(json, body)], `${method} ${pattern}`).toEqual([200, ""])
      checked++
    }
  }
  expect(checked).toBeGreaterThan(50)

  const problem = components.responses.Problem.content["application/problem+json"]
  expect(problemsWith(problem, (await daemon.request("GET", "/api/services/none")).body)).toBe("")
  expect(problemsWith(paths["/api/status"].get.responses[200].content["application/json"], {})).not.toBe("")
})
