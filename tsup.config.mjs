import { readFileSync } from "node:fs"

// Shared by every workspace package; tsup runs in the package's own folder.
const { exports } = JSON.parse(readFileSync("package.json", "utf8"))

export default {
  entry: Object.values(exports).map((entry) => entry["mcpstore-source"]),
  format: "esm",
  target: "node20",
  clean: true,
  silent: true,
  removeNodeProtocol: false,
  external: [/^[^./]/],
  // No bundler can follow the UMD build that Node resolves, and Node cannot load the ES build, so that one is inlined.
  noExternal: ["jsonc-parser"],
  esbuildOptions: (options) => {
    options.mainFields = ["module", "main"]
  },
}
