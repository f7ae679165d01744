import { readdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { build } from "esbuild"
import { expect, test } from "vitest"
import { root } from "../support/processes.js"

const manifest = JSON.parse(readFileSync(join(root, "package.json"), "utf8"))
const files = readdirSync(join(root, "dist"), { recursive: true }).map((file) => join(root, "dist", file))
const packageOf = (specifier) => /^(@[^/]+\/)?[^/]+/.exec(specifier)[0]
const isPackage = (specifier) => !/^(\.|node:)/.test(specifier)

// In the checkout every development dependency resolves, so nothing else would notice one that dist leans on.
test("the code and types in dist import only dependencies and peers", async () => {
  const { metafile } = await build({
    entryPoints: files.filter((file) => file.endsWith(".js")),
    bundle: true,
    external: ["*"],
    format: "esm",
    metafile: true,
    write: false,
    outdir: "unused",
    logLevel: "silent",
  })
  const inCode = Object.values(metafile.outputs).flatMap(({ imports }) => imports.map(({ path }) => path))
  const inTypes = files
    .filter((file) => file.endsWith(".d.ts") && !file.includes(join("dist", "dashboard")))
    .flatMap((file) => readFileSync(file, "utf8").match(/(?<=^(?:import|export|\}).*from "|import\(")[^"]+/gm) ?? [])
  const used = new Set([...inCode, ...inTypes].filter(isPackage).map(packageOf))

  expect(used).toContain("effect")
  const declared = { ...manifest.dependencies, ...manifest.peerDependencies }
  expect([...used].filter((name) => !(name in declared))).toEqual([])
})
