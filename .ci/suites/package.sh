#!/usr/bin/env bash
# Installs the package as its users do, outside the checkout, on the oldest Node that it supports.
set -euo pipefail
node --version | grep '^v20\.'
npm run -s test:package
