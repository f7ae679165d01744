import { mkdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from "node:fs"
import { request } from "node:http"
import { join } from "node:path"
import { expect, test } from "vitest"
import { parseAllDocuments } from "yaml"
import { startDaemon } from "../server/daemon.ts"
import { cli, root } from "../support/processes.ts"
import { httpServer, makeSpace, names } from "../support/space.ts"
import { KEY, makeDatabase } from "./database.ts"

const read = (name) => readFileSync(join(root, "examples/kubernetes", name), "utf8")
const manifests = (name) => parseAllDocuments(read(name)).map((document) => document.toJS())
const [[configMap], [deployment], [service, budget]] = ["configmap.yaml", "deployment.yaml", "service.yaml"].map(
  manifests,
)
const pod = deployment.spec.template.spec
const [container] = pod.containers

/** Writes a volume as the kubelet does: a new folder, and one swap of the link that each file goes through. */
const project = (dir, files, version) => {
  mkdirSync(join(dir, `..${version}`), { recursive: true })
  for (const [name, text] of Object.entries(files)) writeFileSync(join(dir, `..${version}`, name), text)
  symlinkSync(`..${version}`, join(dir, "..data_tmp"))
  renameSync(join(dir, "..data_tmp"), join(dir, "..data"))
  if (version === 1) for (const name of Object.keys(files)) symlinkSync(join("..data", name), join(dir, name))
}

/** The container's own arguments, environment and volumes, moved into a folder and onto loopback. */
const makePod = async (environmentSecrets = {}) => {
  const { dir } = makeSpace()
  const weather = await httpServer({ authorize: ({ authorization }) => ({ label: authorization }) })
  const local = (text) =>
    text
      .replace(/\/(etc|var\/lib)\/mcpstore/g, (path) => dir + path)
      .replace("https://weather.example/mcp", weather.url)
  const mountOf = (matches) => {
    const { name } = pod.volumes.find(matches)
    return local(container.volumeMounts.find((mount) => mount.name === name).mountPath)
  }
  const configDir = mountOf((volume) => volume.configMap?.name === configMap.metadata.name)
  const secretsDir = mountOf((volume) => volume.secret?.secretName === "mcpstore-files")
  const files = Object.fromEntries(Object.entries(configMap.data).map(([name, text]) => [name, local(text)]))
  project(configDir, files, 1)
  project(secretsDir, { "weather-token": "first-key\n", "research-token": "research-1\n" }, 1)

  const secrets = { "admin-token": "admin-secret", ...environmentSecrets }
  const valueOf = ({ value, valueFrom }) => {
    if (value) return local(value)
    if (valueFrom.fieldRef) return "agents"
    const { key, optional } = valueFrom.secretKeyRef
    if (!optional) expect(secrets).toHaveProperty(key)
    return secrets[key]
  }
  const env = Object.fromEntries(container.env.map((variable) => [variable.name, valueOf(variable)]))
  const args = container.args.slice(1).map((arg) => arg.replace(/\$\((\w+)\)/, (_, name) => env[name]))
  const start = () => startDaemon(undefined, { args: [...args, "--host=127.0.0.1", "--port=0"], env })
  return { start, files, configDir, secretsDir, weather }
}

/** `fetch` cannot set Host. */
const statusAs = (daemon, host, path, token = "") =>
  new Promise((resolve, reject) => {
    const headers = { host, authorization: `Bearer ${token}` }
    request(daemon.url + path, { headers, agent: false }, (response) => resolve(response.resume().statusCode))
      .on("error", reject)
      .end()
  })

const TOOLS = "/api/agents/research/tools"
const keySeen = async (daemon, token) =>
  (await daemon.request("POST", `${TOOLS}/weather_whoami/call`, { body: {}, token })).body.structuredContent?.label

test("the manifests and the Dockerfile agree", () => {
  const { labels } = deployment.spec.template.metadata
  for (const selector of [
    deployment.spec.selector.matchLabels,
    service.spec.selector,
    budget.spec.selector.matchLabels,
  ])
    expect(selector).toEqual(labels)
  const [port] = container.ports
  const probes = [container.startupProbe, container.livenessProbe, container.readinessProbe]
  expect(new Set([service.spec.ports[0].targetPort, ...probes.map(({ httpGet }) => httpGet.port)])).toEqual(
    new Set([port.name]),
  )
  expect(container.args[0]).toBe("serve")
  expect(container.args).toContain(`--port=${port.containerPort}`)
  expect(names(container.volumeMounts)).toEqual(names(pod.volumes))

  const { bin } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"))
  const dockerfile = read("Dockerfile")
  expect(bin).toHaveProperty(JSON.parse(/^ENTRYPOINT (.*)$/m.exec(dockerfile)[1]).at(-1))
  expect(dockerfile).toContain(`EXPOSE ${port.containerPort}`)
  // runAsNonRoot can check only a user that is given as a number.
  expect(dockerfile).toMatch(new RegExp(`^USER [1-9]\\d*:${pod.securityContext.fsGroup}$`, "m"))
})

test("the pod answers its probes and its Service's names, and follows the ConfigMap and the Secret", async () => {
  const { start, files, configDir, secretsDir } = await makePod()
  const daemon = await start()
  for (const probe of [container.startupProbe, container.livenessProbe, container.readinessProbe])
    expect(await statusAs(daemon, "pod.invalid:18200", probe.httpGet.path)).toBe(200)
  for (const rest of ["", ":80", ".agents", ".agents.svc", ".agents.svc.cluster.local", ".agents.svc.cluster.local."])
    expect(await statusAs(daemon, service.metadata.name + rest, TOOLS, "research-1"), rest).toBe(200)
  expect(await statusAs(daemon, `${service.metadata.name}.agents.example`, TOOLS, "research-1")).toBe(403)
  expect(await keySeen(daemon, "research-1")).toBe("Bearer first-key")
  expect((await daemon.request("DELETE", "/api/services/weather")).body.code).toBe("ReadOnly")

  project(secretsDir, { "weather-token": "second-key\n", "research-token": "research-2\n" }, 2)
  await expect.poll(() => keySeen(daemon, "research-2"), { interval: 200 }).toBe("Bearer second-key")
  expect(await statusAs(daemon, "mcpstore", TOOLS, "research-1")).toBe(401)

  project(configDir, { ...files, "agent_clients.json": '{ "research": [] }' }, 2)
  await expect.poll(() => daemon.get(TOOLS), { interval: 200 }).toEqual([])
})

test("with a database in its Secret, the pod serves what was pushed, and finishes its calls on SIGTERM", async () => {
  const { url } = await makeDatabase()
  const { start, files, configDir, weather } = await makePod({ "database-url": url, "encryption-key": KEY })
  expect(await cli(["push", "-c", join(configDir, "mcp.json"), "--source", url])).toMatchObject({ code: 0 })
  project(configDir, { ...files, "mcp.json": "{}" }, 2)
  const daemon = await start()
  expect(await keySeen(daemon, "research-1")).toBe("Bearer first-key")

  const slow = daemon.request("POST", `${TOOLS}/weather_sleep/call`, { body: { ms: 2000 } })
  await expect.poll(() => weather.received.some(({ message }) => message.params?.name === "sleep")).toBe(true)
  expect(await daemon.stop()).toMatchObject({ code: 0 })
  expect((await slow).status).toBe(200)
})
