#!/usr/bin/env bash
# Replicas on a throwaway PostgreSQL cluster, which the tests start themselves.
set -euo pipefail
if ! compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq postgresql
fi
npm run -s test:postgres
