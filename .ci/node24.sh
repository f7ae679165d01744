# Sourced by a suite that runs on Node 24: puts conda-forge's build first on the PATH.
node24="${TMPDIR:-/tmp}/node24"
[ -x "$node24/bin/node" ] || micromamba create -y -q -p "$node24" -c conda-forge nodejs=24
export PATH="$node24/bin:$PATH"
node --version | grep '^v24\.'
