#!/usr/bin/env bash
# Makes today's C interface the baseline that later changes must keep. See docs/abi.md.
set -euo pipefail
cd "$(dirname "$0")/.."

# shellcheck source=.ci/hosts/generated.sh
. .ci/hosts/generated.sh
cp "$(generated_folder)/abi.txt" tests/c/abi.txt
