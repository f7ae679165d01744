#!/usr/bin/env bash
# The dashboard in real browsers, Debian's Chromium and Firefox, with its config in files and in PostgreSQL.
set -euo pipefail
if [ ! -x /usr/bin/chromium ] || [ ! -x /usr/bin/firefox-esr ] || ! compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium firefox-esr fonts-liberation postgresql
fi
npm run -s test:browser
