import { defineConfig } from "vitest/config"
import base from "../../vitest.config.mjs"

export default defineConfig({
  test: { ...base.test, include: ["test/browser/*.test.ts"], exclude: [], maxWorkers: 1, isolate: true },
})
