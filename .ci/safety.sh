#!/usr/bin/env bash
# The safety checks that `cargo test` cannot run alone. docs/safety.md has the long runs.
set -euo pipefail
cd "$(dirname "$0")/.."

# shellcheck source=.ci/install.sh
. .ci/install.sh
# libFuzzer is C++.
need_packages g++ valgrind

cargo fmt --check --manifest-path fuzz/Cargo.toml
cargo clippy --locked --manifest-path fuzz/Cargo.toml --all-targets -- -D warnings

valgrind='valgrind --quiet --error-exitcode=99 --leak-check=full --fair-sched=try'
QKCORE_C_RUNNER="$valgrind --errors-for-leak-kinds=all" cargo test --locked --test misuse

# Only an optimized build is held to the 256 KB stack.
cargo test --locked --release --test safety depth
# The test harness keeps some memory of its own.
cargo test --locked --release --test safety \
    --config "target.'cfg(unix)'.runner = '$valgrind --show-possibly-lost=no --errors-for-leak-kinds=definite,indirect'" \
    fuzzing

# A refusal that came only after all the work would take hours.
cargo test --locked --test limits --no-run
timeout 120 cargo test --locked --test limits
