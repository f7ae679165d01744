#!/usr/bin/env bash
# The main job on Bun and on Deno, each from its makers' npm package and installed outside the checkout.
set -euo pipefail
runtimes="${TMPDIR:-/tmp}/mcpstore-runtimes"
mkdir -p "$runtimes"
echo '{ "dependencies": { "bun": "1.5.0", "deno": "2.9.6" }, "allowScripts": { "bun": true, "deno": true } }' >"$runtimes/package.json"
npm install --prefix "$runtimes" --silent --no-audit --no-fund
export PATH="$runtimes/node_modules/.bin:$PATH"
bun --version
deno --version

npm run -s build
node node_modules/vitest/vitest.mjs run --config test/runtimes/vitest.config.mjs
