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

# Rust keeps one small record for each thread, which counts as possibly lost.
valgrind='valgrind --quiet --error-exitcode=99 --fair-sched=try --leak-check=full'
valgrind+=' --show-possibly-lost=no --errors-for-leak-kinds=definite,indirect'
QKCORE_C_RUNNER=$valgrind cargo test --locked --test misuse

# Only an optimized build is held to the 256 KB stack.
cargo test --locked --release --test safety depth
cargo test --locked --release --config "target.'cfg(unix)'.runner = '$valgrind'" --test safety fuzzing

# A refusal that came only after all the work would take hours.
cargo test --locked --test limits --no-run
timeout 120 cargo test --locked --test limits
