// The stdio test server, with its script in a file.
import { readFileSync } from "node:fs"

process.argv[2] = readFileSync(process.argv[2], "utf8")
await import("../../../dist/test-server/main.js")
