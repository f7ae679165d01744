import { defineConfig } from "vitest/config"
import base, { slow } from "../../vitest.config.mjs"

export default defineConfig({
  test: { ...base.test, include: slow, exclude: [] },
})
