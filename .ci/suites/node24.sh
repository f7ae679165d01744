#!/usr/bin/env bash
# The same tests on the Node that most users have.
set -euo pipefail
source .ci/node24.sh
node node_modules/vitest/vitest.mjs run
node node_modules/vitest/vitest.mjs run --config test/server/vitest.config.mjs
