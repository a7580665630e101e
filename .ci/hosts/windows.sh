# shellcheck shell=bash
# The tests and the install for Windows on $CPU, under wine.

need_packages make cmake
. .ci/hosts/windows-tools.sh
. .ci/hosts/pascal-tools.sh

OUT=$WORK/$CPU PREFIX=$WORK/$CPU-prefix MINGW=$CPU-w64-mingw32
C=("$MINGW-gcc") CPP=("$MINGW-g++" -static-libgcc -static-libstdc++)
RUN=(wine) EXE=.exe CARGO_OPTIONS=(--target "$CPU-pc-windows-gnu")
# To save a build, only the width that most hosts have is also checked with optimization.
case $CPU in
i686) profile=release PASCAL=("$PASCAL_CROSS/ppc386" -n -Twin32 "-Fu$PASCAL_CROSS/win32") ;;
*) profile=dev PASCAL=(fpc -n -Twin64 "-Fu$PASCAL_CROSS/win64") ;;
esac

cargo clippy --locked --all-targets "${CARGO_OPTIONS[@]}" -- -D warnings
# tests/c needs a compiler where it runs, so its programs are built here instead.
tests=()
for test in tests/*.rs tests/*/main.rs; do
    test=$(basename "${test%/main.rs}" .rs)
    [ "$test" = c ] || tests+=(--test "$test")
done
# Linux runs more of the same random edits, and wine is slow at their many saves.
QKCORE_SEEDS=1 cargo test --locked "${CARGO_OPTIONS[@]}" --lib "${tests[@]}" -- --quiet

packaging/install.sh --prefix "$PREFIX" --profile "$profile" "${CARGO_OPTIONS[@]}"
export WINEPATH=$PREFIX/bin
. .ci/hosts/checks.sh

check_dll() {
    "$MINGW-objdump" -p "$PREFIX/bin/qkcore.dll" >"$OUT/dll.txt"
    sed -n '/^\[Ordinal\/Name Pointer\] Table/,/^$/s/^\t\[.*\] //p' "$OUT/dll.txt" | same_as_def
    # Hosts ship one file.
    if grep -i 'DLL Name: lib' "$OUT/dll.txt"; then false; fi
}

# run_c SOURCE ARGUMENT...
run_c() {
    build_c "$1" "${LINK[@]}"
    run "$(basename "$1" .c)" "${@:2}"
}

run_c_examples() {
    run_c examples-c/browse.c pak0.pak 2
    run_c examples-c/entities.c pak0.pak
    run_c examples-c/edit_map.c pak0.pak
    run_c examples-c/build_map.c cube.qkm
    run_c examples-c/patch_template.c types.json Root.wad
    run_c examples-c/spawn.c types.json .
    run_c examples-c/search_path.c . DEFAULT.CFG
    run_c tests/c/api.c types.json tables.json GameMessages.xml
}

# What they print on Linux is what tests/c has checked.
run_c_examples_on_linux() {
    # From PROFILE/build/CRATE/out.
    local library=$GENERATED/../../..
    local C=(gcc) RUN=() EXE='' LINK=("-L$library" "-Wl,-rpath,$library" -lqkcore -pthread)
    run_c_examples
}

# Linked by way of the .def file, as other toolchains would.
check_c() {
    local LINK=("$OUT/from_def.a")
    "$MINGW-dlltool" -d "$PREFIX/lib/qkcore.def" -l "$OUT/from_def.a" --temp-prefix "$OUT/stub"
    run_c_examples_on_linux >"$OUT/linux.txt"
    run_c_examples | diff -u "$OUT/linux.txt" -
}

check_files() {
    run_c tests/hosts/windows_files.c
}

check_32_bits() {
    "${C[@]}" -mrtd -fsyntax-only "${STRICT[@]}" tests/hosts/convention.c
    run_c tests/hosts/large_archive.c
}

make_samples
checks=(dll command c files layouts cpp pascal unloading)
[ "$CPU" != i686 ] || checks+=(32_bits)
for check in "${checks[@]}"; do
    echo "-- $check"
    "check_$check"
done
echo '-- cmake'
check_cmake -DCMAKE_SYSTEM_NAME=Windows "-DCMAKE_C_COMPILER=$MINGW-gcc"
