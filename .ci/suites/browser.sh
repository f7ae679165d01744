#!/usr/bin/env bash
# The dashboard in a real browser: Debian's Chromium.
set -euo pipefail
if [ ! -x /usr/bin/chromium ]; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium fonts-liberation
fi
npm run -s test:browser
