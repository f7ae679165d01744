import { defineConfig } from "vitest/config"

// `.ci/suites/runtimes.sh` puts `bun` and `deno` on the PATH.
export default defineConfig({
  test: {
    include: ["test/runtimes/*.test.ts"],
    setupFiles: ["test/support/setup.ts"],
    testTimeout: 120_000,
    expect: { poll: { timeout: 30_000, interval: 20 } },
    server: { deps: { external: [/\/dist\//] } },
  },
})
