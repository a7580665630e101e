#!/bin/sh
# Builds the library, and runs the C examples of its two main jobs on samples of its own making.
set -eu
cd "$(dirname "$0")/.."
cargo build --release --lib
library=$(cd "${CARGO_TARGET_DIR:-target}/release" && pwd)
out=$library/demo
mkdir -p "$out"
for example in make_samples edit_map patch_template spawn; do
    "${CC:-cc}" -Iinclude "examples-c/$example.c" -L"$library" -lqkcore -Wl,-rpath,"$library" \
        -o "$out/$example"
done

"$out/make_samples" examples-c/sample "$out"
echo "== Move the player's start in a map inside pak0.pak"
"$out/edit_map" "$out/pak0.pak"
echo "== Change one property of one template in Root.wad"
"$out/patch_template" examples-c/sample/types.json "$out/Root.wad"
echo "== Spawn that template, and send it"
"$out/spawn" examples-c/sample/types.json "$out"
