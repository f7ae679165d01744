import { defineConfig } from "vitest/config"

export default defineConfig({
  test: {
    include: ["test/package/*.test.ts"],
    globalSetup: ["test/package/pack.ts"],
    setupFiles: ["test/support/setup.ts"],
    // These install from the registry, and two of them build the whole workspace from nothing.
    testTimeout: 900_000,
    hookTimeout: 900_000,
    expect: { poll: { timeout: 60_000, interval: 100 } },
    maxWorkers: 1,
  },
})
