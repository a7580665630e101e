# shellcheck shell=bash
# The checks that Linux and Windows share. The caller sets, for its platform:
#   PREFIX        where qkcore is installed       OUT      a folder for programs
#   C, CPP        the compilers, as arrays        PASCAL   the same
#   RUN           what runs a program, an array   EXE      the suffix of programs
#   CARGO_OPTIONS what selects the target

. .ci/hosts/generated.sh
GENERATED=$(generated_folder)
STRICT=(-Wall -Wextra -Werror -pedantic "-I$PREFIX/include")
LINK=("-L$PREFIX/lib" -lqkcore)
SAMPLE=$REPO/examples-c/sample
mkdir -p "$OUT"

# in_samples COMMAND...: runs it in a new copy of the samples.
in_samples() (
    rm -rf "$OUT/scratch"
    cp -r "$OUT/samples" "$OUT/scratch"
    cd "$OUT/scratch" && timeout 600 "$@"
)

# run PROGRAM ARGUMENT...: prints its output with Unix line ends.
run() {
    in_samples "${RUN[@]}" "$OUT/$1$EXE" "${@:2}" | tr -d '\r'
}

# expect NAME COMMAND...: it must succeed, and print what tests/hosts/expected/NAME.txt has.
expect() {
    "${@:2}" | diff -u "tests/hosts/expected/$1.txt" -
}

# build_c SOURCE OPTION...
build_c() {
    "${C[@]}" -std=gnu11 "${STRICT[@]}" -Iexamples-c "$@" -o "$OUT/$(basename "$1" .c)$EXE"
}

# build_pascal SOURCE OPTION...
build_pascal() {
    "${PASCAL[@]}" -B -l- -v0ew -Sew "-FE$OUT" "-Fu$PREFIX/share/qkcore" "-Fl$PREFIX/lib" "$@"
}

make_samples() {
    build_c examples-c/make_samples.c "${LINK[@]}"
    cp -r "$SAMPLE" "$OUT/samples"
    (cd "$OUT/samples" && "${RUN[@]}" "$OUT/make_samples$EXE" . .)
}

# same_as_def: the names on standard input are those of qkcore.def, and no others.
same_as_def() {
    sort | diff -u <(sed -n 's/^    //p' include/qkcore.def | sort) -
}

# layout_is_rusts COMMAND...: what it prints must be Rust's own layout on this platform.
layout_is_rusts() {
    local layout
    layout=$("$@")
    QKCORE_LAYOUT=$layout cargo test -q --locked --lib "${CARGO_OPTIONS[@]}" -- --ignored \
        --exact ffi::layout::another_language_agrees | tee "$OUT/layout.log" >&2
    grep -q ' 1 passed' "$OUT/layout.log"
}

check_layouts() {
    # As in a host that packs its own structs.
    build_c "$GENERATED/layout.c" -fpack-struct=1
    layout_is_rusts run layout
    build_pascal "$GENERATED/layout.pas"
    layout_is_rusts run layout
}

check_cpp() {
    local mode
    "${CPP[@]}" -std=c++98 "${STRICT[@]}" -fsyntax-only -xc++ "$PREFIX/include/qkcore.h"
    for mode in '-std=c++11 -fno-exceptions -fno-rtti' -std=c++11 -std=c++20; do
        # shellcheck disable=SC2086 # a mode is several words
        "${CPP[@]}" $mode "${STRICT[@]}" -Wshadow -Wconversion tests/hosts/wrapper_test.cpp \
            "${LINK[@]}" -o "$OUT/wrapper_test$EXE"
        run wrapper_test
    done
    "${CPP[@]}" -std=c++11 "${STRICT[@]}" examples-hosts/cpp/edit_map.cpp "${LINK[@]}" \
        -o "$OUT/edit_map$EXE"
    expect cpp run edit_map
}

check_pascal() {
    build_pascal examples-hosts/delphi/edit_map.dpr -O2
    expect delphi run edit_map
    # With assertions, range and overflow checks, and a report of leaks.
    build_pascal tests/hosts/classes_test.dpr -Sa -Cr -Co -gh
    HEAPTRC=log=heap.log run classes_test
    grep -q '^0 unfreed' "$OUT/scratch/heap.log" || { cat "$OUT/scratch/heap.log" && false; }
}

check_unloading() {
    build_c tests/hosts/unloading.c "$@"
    run unloading
}

# check_cmake OPTION...: builds a project outside the checkout against the install.
check_cmake() {
    cp -r examples-hosts/cmake "$OUT/consumer"
    cmake -S "$OUT/consumer" -B "$OUT/consumer/build" "-DCMAKE_PREFIX_PATH=$PREFIX" \
        "-DCMAKE_RUNTIME_OUTPUT_DIRECTORY=$OUT" "$@" >/dev/null
    cmake --build "$OUT/consumer/build" >/dev/null
    expect count_entries run count_entries
    expect count_entries run count_entries_static
}

check_command() {
    in_samples "${RUN[@]}" "$PREFIX/bin/qkc$EXE" cat pak0.pak default.cfg | grep -x 'echo The Cellar'
}
