#!/usr/bin/env bash
# Fuzzes each target in turn: run.sh [SECONDS [TARGET...]]. Needs cargo-fuzz.
set -euo pipefail
cd "$(dirname "$0")/.."

seconds=${1:-600}
targets=("${@:2}")
[ ${#targets[@]} -gt 0 ] || mapfile -t targets < <(cargo fuzz list)

QKCORE_FUZZ_CORPUS=$PWD/fuzz/corpus cargo test --test safety fuzzing
for target in "${targets[@]}"; do
    # The sanitizers need a nightly compiler. CI replays the C calls under valgrind instead.
    cargo fuzz run --sanitizer none --codegen-units 16 "$target" -- \
        -max_total_time="$seconds" -max_len=4096 -timeout=10 -print_final_stats=1
done
