import { defineConfig } from "vitest/config"

// Node reads this whole file at every start, which doubles what a test server costs, and no test here uses TLS.
delete process.env.NODE_EXTRA_CA_CERTS

export default defineConfig({
  test: {
    include: ["{test,packages/*/test,plugins/*/test}/**/*.test.{ts,js}"],
    exclude: [
      // These need a browser, a database, bubblewrap, a newer Node or the registry, and each has a script of its own.
      "test/{browser,conformance,postgres,package,runtimes,sandbox,bench}/**",
      // These start a daemon for each test, which would take a busy machine past five minutes. `test:daemon` runs them.
      "test/gateway/**",
      "test/server/!(guards-*)",
      "**/node_modules/**",
    ],
    globalSetup: ["test/support/seed.mjs"],
    setupFiles: ["test/support/setup.ts"],
    // Tests start real processes, and a busy machine must make them slow and not red.
    testTimeout: 90_000,
    hookTimeout: 90_000,
    expect: { poll: { timeout: 30_000, interval: 20 } },
    maxWorkers: 3,
    // Loading the libraries again for each file costs about a second, so files share a worker and undo what they change.
    isolate: false,
    server: { deps: { external: [/\/dist\//] } },
  },
})
