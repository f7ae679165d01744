// Installs the workspace if needed, builds each package, and gathers the output into the root's dist.
import { spawnSync } from "node:child_process"
import { existsSync, readFileSync } from "node:fs"

// npm runs `prepare` in a package that is linked with `file:`, and an installed copy has nothing to build.
if (!existsSync("pnpm-workspace.yaml")) process.exit(0)

// The build starts pnpm, and pnpm's install runs `prepare`: that inner call must not build again.
const calledByPnpm = process.env.npm_config_user_agent?.startsWith("pnpm") === true
if (calledByPnpm && process.argv.includes("--unless-pnpm")) process.exit(0)

const { packageManager } = JSON.parse(readFileSync("package.json", "utf8"))
const { status } = spawnSync(`npx --yes ${packageManager} exec turbo run build --concurrency=100%`, {
  shell: true,
  // `npm pack` prints the tarball's name on stdout, so the build keeps off it.
  stdio: ["ignore", process.stderr, process.stderr],
  env: { ...process.env, TURBO_TELEMETRY_DISABLED: "1" },
})
if (status !== 0) process.exit(status ?? 1)

const { gather } = await import("./gather.mjs")
gather()
