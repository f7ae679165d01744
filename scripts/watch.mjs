// Builds now, and again whenever a source file is saved. Only the packages that a change reaches are rebuilt.
import { spawnSync } from "node:child_process"
import { existsSync, readdirSync, watch } from "node:fs"
import { join } from "node:path"

const build = () => {
  const { status } = spawnSync(process.execPath, ["scripts/build.mjs"], { stdio: "inherit" })
  console.log(status === 0 ? "Built. Watching for changes." : "The build failed. Watching for changes.")
}

const sources = ["packages", "plugins"]
  .flatMap((group) => readdirSync(group).map((name) => join(group, name)))
  .flatMap((folder) => ["src", "page", "templates"].map((part) => join(folder, part)))
  .filter((folder) => existsSync(folder))

let timer
const buildSoon = () => {
  clearTimeout(timer)
  timer = setTimeout(build, 100)
}
for (const folder of sources) watch(folder, { recursive: true }, buildSoon)
build()
