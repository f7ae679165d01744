import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { dirname, join, relative, sep } from "node:path"

const manifestOf = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"))

const workspacePackages = () =>
  ["packages", "plugins"]
    .flatMap((group) => readdirSync(group).map((name) => ({ name, folder: join(group, name) })))
    .filter(({ folder }) => existsSync(join(folder, "package.json")))

/** Where each `@mcpstore/...` specifier lives once gathered. */
const locations = (packages) =>
  new Map(
    packages.flatMap(({ name, folder }) =>
      Object.entries(manifestOf(folder).exports).map(([subpath, entry]) => [
        `@mcpstore/${name}${subpath.slice(1)}`,
        join("dist", name, relative("dist", entry.default)),
      ]),
    ),
  )

const relink = (file, targets) => {
  const text = readFileSync(file, "utf8").replace(/"(@mcpstore\/[\w/-]+)"/g, (_, specifier) => {
    if (!targets.has(specifier)) throw new Error(`${file} imports ${specifier}, which no package exports`)
    const path = relative(dirname(file), targets.get(specifier)).replaceAll(sep, "/")
    return JSON.stringify(path.startsWith(".") ? path : `./${path}`)
  })
  writeFileSync(file, text)
}

/** Copies each private package's output into dist and points their imports at each other. */
export const gather = () => {
  const packages = workspacePackages()
  rmSync("dist", { recursive: true, force: true })
  for (const { name, folder } of packages) cpSync(join(folder, "dist"), join("dist", name), { recursive: true })

  const targets = locations(packages)
  for (const file of readdirSync("dist", { recursive: true })) {
    if (/\.(js|d\.ts)$/.test(file)) relink(join("dist", file), targets)
  }
  for (const bin of Object.values(manifestOf(".").bin)) chmodSync(bin, 0o755)
}
