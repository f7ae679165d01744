import { readdirSync } from "node:fs"
import { expect, test } from "vitest"
import { startLimited } from "../support/disk.ts"
import { root } from "../support/processes.ts"
import { makeSpace } from "../support/space.ts"

test("an admin token that cannot be saved lasts for the run, and leaves no cut record", async () => {
  const space = makeSpace({ "mcp.json": { mcpServers: {} } })
  const args = [`${root}dist/cli/main.js`, "serve", "--port", "0", "-c", space.config]
  const daemon = startLimited("-f 0", args, { MCPSTORE_STATE_DIR: space.path("state"), MCPSTORE_LOG: "warn" })
  await expect.poll(() => daemon.output.stdout).toMatch(/#token=\S+\n/)
  const [, url, token] = /^listening on (\S+)\n.*#token=(\S+)/.exec(daemon.output.stdout)
  const response = await fetch(`${url}/api/status`, { headers: { authorization: `Bearer ${token}` } })
  expect(response.status).toBe(200)
  daemon.child.kill("SIGTERM")
  expect((await daemon.ended).stderr).toContain("The admin token cannot be saved")
  expect(
    readdirSync(space.path("state"), { recursive: true }).filter((name) => /\.(json|tmp|lock)$/.test(name)),
  ).toEqual([])
})
