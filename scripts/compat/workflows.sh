#!/usr/bin/env bash
# Checks the GitHub workflows with actionlint.
set -euo pipefail
cd "$(dirname "$0")/../.."

"$(scripts/conda-env actionlint actionlint)/bin/actionlint" .github/workflows/*.yml
