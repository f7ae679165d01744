import { defineConfig } from "vitest/config"
import base from "../../vitest.config.mjs"

export default defineConfig({
  test: {
    ...base.test,
    include: ["test/postgres/*.test.ts"],
    exclude: [],
    globalSetup: ["test/support/seed.mjs", "test/postgres/cluster.mjs"],
    // Some tests stop the database that all of them share.
    fileParallelism: false,
    maxWorkers: 1,
    isolate: true,
    testTimeout: 180_000,
  },
})
