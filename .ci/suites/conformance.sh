#!/usr/bin/env bash
# The official MCP conformance suite, which needs a newer Node than the package does.
set -euo pipefail
source .ci/node24.sh
npm run -s test:conformance
