#!/usr/bin/env bash
# The REST API and the gateway, on real daemons.
set -euo pipefail
npm run -s test:daemon
