#!/bin/sh
# Runs `oozie validate` from pre-commit's own clone of this repository, and builds that clone on first use.
# pre-commit's "node" language cannot: it runs `npm install -g git+URL`, which npm 11 breaks for a package with a build.
set -eu
root=$(dirname "$0")/..

if [ ! -f "$root/dist/oozie.js" ]; then
  # With no install scripts SQLite is not compiled, and validate never opens it.
  (cd "$root" && npm ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error && node scripts/build.mjs) >&2
fi
exec node "$root/bin/oozie.js" validate "$@"
