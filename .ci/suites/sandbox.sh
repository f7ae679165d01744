#!/usr/bin/env bash
# The example transport that runs a server under Debian's bubblewrap.
set -euo pipefail
if ! command -v bwrap >/dev/null; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq bubblewrap
fi
npm run -s build
node node_modules/vitest/vitest.mjs run --config test/sandbox/vitest.config.mjs
