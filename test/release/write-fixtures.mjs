// Has a release write everything that it stores, and keeps that as fixtures. A fixture is never edited afterwards.
// Usage: node test/release/write-fixtures.mjs <built checkout of the release> <its commit>
import { execFileSync, spawn } from "node:child_process"
import { once } from "node:events"
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join, resolve } from "node:path"
import { pathToFileURL } from "node:url"
import makeCluster from "../postgres/cluster.mjs"
import { ENCRYPTION_KEY, startProvider, url } from "./provider.mjs"

const [checkout, commit] = [resolve(process.argv[2]), process.argv[3]]
const load = (path) => import(pathToFileURL(join(checkout, "dist", path)).href)
const [{ setupStore, createTenants }, { postgres }] = [
  await load("sdk/index.js"),
  await load("source-postgres/index.js"),
]
const fixture = (name) => new URL(`fixtures/${commit}-${name}`, import.meta.url)

const folder = mkdtempSync(join(tmpdir(), "mcpstore-fixtures-"))
const config = join(folder, "space", "mcp.yaml")
process.env.XDG_STATE_HOME = join(folder, "user")
process.env.CALC_KEY = "a-secret-in-a-description"
const provider = await startProvider()

const logIn = async (store) => {
  await store.forStore().addService({ name: "team", url })
  await store.forAgent("alice").addService({ name: "mail", url })
  await store.setClient("web", ["team"]).setAgent("bob", ["web"])
  await provider.logIn(store.forStore(), "team", "the-team")
  await provider.logIn(store.forAgent("alice"), "mail", "alice")
}

const writeSpace = async () => {
  const tools = [
    "add",
    "fail",
    { name: "key", description: `Uses ${process.env.CALC_KEY}.`, inputSchema: { type: "object" } },
  ]
  const main = join(checkout, "dist/test-server/main.js")
  mkdirSync(join(folder, "space"))
  writeFileSync(config, "# Kept in git.\nmcpstore:\n  monitoring: { recordPayloads: true }\nmcpServers: {}\n")
  writeFileSync(
    join(folder, "space", "calc.mjs"),
    `process.argv[2] = ${JSON.stringify(JSON.stringify({ tools }))}; await import(${JSON.stringify(main)})`,
  )
  const store = await setupStore({ config })
  await store
    .forStore()
    .addService({ name: "calc", command: "node", args: ["calc.mjs"], env: { KEY: "${CALC_KEY}" }, start: "lazy" })
  await logIn(store)
  await store.grant("bob", "calc", { as: "maths", excludeTools: ["key"] })
  await store.forAgent("bob").callTool("maths_add", { a: 1, b: 2 })
  await store.forStore().callTool("calc_fail")
  await store.close()
  rmSync(join(folder, "space", "calc.mjs"))

  const daemon = spawn(process.execPath, [join(checkout, "dist/cli/main.js"), "serve", "--port", "0", "-c", config])
  for await (const chunk of daemon.stdout) if (String(chunk).includes("#token=")) break
  daemon.kill("SIGTERM")
  await once(daemon, "exit")
}

const writeTenants = async () => {
  const tenants = createTenants({ stateDir: join(folder, "tenants"), allow: { privateNetwork: true } })
  await tenants.sync("tina", { mcpServers: { notes: { url } } })
  await provider.logIn(await tenants.ready("tina"), "notes", "tina")
  await tenants.get("tina").callTool("notes_whoami")
  await tenants.close()
}

const writeTables = async () => {
  let address
  const stop = await makeCluster({ provide: (_, cluster) => (address = cluster.url) })
  const store = await setupStore({ source: postgres({ url: address, encryptionKey: ENCRYPTION_KEY }) })
  await logIn(store)
  await store.close()
  const dump = execFileSync("pg_dump", ["--no-owner", "--no-privileges", "--inserts", address], { encoding: "utf8" })
  await stop()
  const statements = dump.split("\n").filter((line) => !/^(--|SET |SELECT |\\|$)/.test(line))
  writeFileSync(fixture("tables.sql"), `${statements.join("\n").replaceAll("public.", "")}\n`)
}

await writeSpace()
await writeTenants()
await writeTables()
await provider.close()

// The credentials' folder is named for the config's path, which differs in each test.
const files = readdirSync(folder, { recursive: true })
  .filter((path) => statSync(join(folder, path)).isFile())
  .toSorted()
  .map((path) => [path.replace(/mcp\.yaml-\w{16}/, "mcp.yaml-HASH"), readFileSync(join(folder, path), "utf8")])
const written = { writtenAt: Date.now(), files: Object.fromEntries(files) }
writeFileSync(fixture("files.json"), `${JSON.stringify(written, undefined, 2)}\n`)
rmSync(folder, { recursive: true })
