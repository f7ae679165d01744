import { defineConfig } from "vitest/config"
import base from "../../vitest.config.mjs"

export default defineConfig({
  test: {
    ...base.test,
    include: ["test/browser/*.test.ts"],
    exclude: [],
    globalSetup: ["test/support/seed.mjs", "test/postgres/cluster.mjs"],
    maxWorkers: 2,
    isolate: true,
  },
})
