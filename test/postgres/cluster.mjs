import { execFile, execFileSync } from "node:child_process"
import { randomBytes } from "node:crypto"
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { promisify } from "node:util"

const DEBIAN = "/usr/lib/postgresql"

/** Debian keeps the server's programs off the PATH. */
const program = (name) => {
  const [newest] = existsSync(DEBIAN) ? readdirSync(DEBIAN).toSorted((a, b) => Number(b) - Number(a)) : []
  return newest === undefined ? name : join(DEBIAN, newest, "bin", name)
}

const idOf = (flag) => Number(execFileSync("id", [flag, "postgres"], { encoding: "utf8" }))

/** PostgreSQL refuses to run as root. */
export const owner = () => (process.getuid() === 0 ? { uid: idOf("-u"), gid: idOf("-g") } : undefined)

export const run = (dir, name, args) => promisify(execFile)(program(name), args, { cwd: dir, ...owner() })

export const startCluster = (dir) => {
  const settings = `-c listen_addresses= -c unix_socket_directories=${dir} -c port=5432 -c fsync=off`
  return run(dir, "pg_ctl", ["start", "--wait", "-D", "data", "-l", "log", "-o", settings])
}

export const stopCluster = (dir) => run(dir, "pg_ctl", ["stop", "--wait", "-D", "data", "-m", "fast"])

/** Gives the tests `DATABASE_URL`, or else a throwaway cluster that listens only on a socket in its own folder. */
export default async ({ provide }) => {
  if (process.env.DATABASE_URL) return void provide("cluster", { url: process.env.DATABASE_URL })

  const dir = mkdtempSync(join(tmpdir(), "mcpstore-pg-"))
  const password = randomBytes(12).toString("hex")
  const user = owner()
  if (user) chownSync(dir, user.uid, user.gid)
  writeFileSync(join(dir, "password"), password, { mode: 0o644 })
  const flags = "-D data -U tester --pwfile password --auth scram-sha-256 --encoding UTF8 --locale C --no-sync"
  await run(dir, "initdb", flags.split(" "))
  await startCluster(dir)
  provide("cluster", { dir, url: `postgres://tester:${password}@localhost:5432/postgres?host=${dir}` })
  return () => stopCluster(dir).finally(() => rmSync(dir, { recursive: true, force: true }))
}
