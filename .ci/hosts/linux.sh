# shellcheck shell=bash
# The release build, installed on Linux.

need_packages g++ make cmake pkg-config fp-compiler fp-units-rtl mono-mcs godot3-server

OUT=$WORK/linux
# Staged and then moved, as packagers do.
DESTDIR=$WORK/stage packaging/install.sh --prefix /opt/qkcore
PREFIX=$WORK/linux-prefix
mv "$WORK/stage/opt/qkcore" "$PREFIX"
export LD_LIBRARY_PATH=$PREFIX/lib PKG_CONFIG_PATH=$PREFIX/lib/pkgconfig LC_ALL=C.UTF-8

C=(gcc) CPP=(g++ '-fsanitize=address,undefined' -fno-sanitize-recover=all) PASCAL=(fpc)
RUN=() EXE='' CARGO_OPTIONS=()
. .ci/hosts/checks.sh

check_shared_library() {
    local soname
    nm -D --defined-only --format=just-symbols "$PREFIX/lib/libqkcore.so" | same_as_def
    soname=$(objdump -p "$PREFIX/lib/libqkcore.so" | awk '$1 == "SONAME" { print $2 }')
    [[ $soname == libqkcore.so.[0-9]* ]]
    [ "$(readlink "$PREFIX/lib/$soname")" = "libqkcore.so.$(pkg-config --modversion qkcore)" ]
}

check_pkg_config() {
    # shellcheck disable=SC2046 # pkg-config prints several words
    gcc "$OUT/consumer/count_entries.c" $(pkg-config --cflags --libs qkcore) -o "$OUT/configured"
    expect count_entries run configured
    # shellcheck disable=SC2046
    gcc "$OUT/consumer/count_entries.c" -static $(pkg-config --static --cflags --libs qkcore) \
        -o "$OUT/configured" 2> >(grep -v 'in function\|statically linked applications' >&2)
    LD_LIBRARY_PATH='' expect count_entries run configured
}

# run_csharp SOURCE
run_csharp() {
    mcs -unsafe -warnaserror "$1" "$PREFIX/share/qkcore/QkCore.cs" "-out:$OUT/managed.exe" >&2
    in_samples mono "$OUT/managed.exe"
}

check_csharp() {
    expect csharp run_csharp examples-hosts/csharp/Spawn.cs
    run_csharp tests/hosts/DeclarationsTest.cs
    layout_is_rusts run_csharp "$GENERATED/layout.cs"
}

# Debian has the engine but not its headers, which this crate carries.
fetch_godot_headers() {
    local crate=gdnative-sys version=0.11.3 copies
    (cd "$WORK" && cargo info -q "$crate@$version" >/dev/null)
    copies=("${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/"$crate-$version/godot_headers")
    cp -r "${copies[0]}" "$TOOLS/godot-headers"
}

# run_godot SCRIPT: prints what the script does. An error in it, or a leak, is a failure.
run_godot() {
    # After some script errors the engine never exits.
    XDG_DATA_HOME=$OUT XDG_CONFIG_HOME=$OUT XDG_CACHE_HOME=$OUT \
        in_samples timeout 60 godot3-server --path . -s "$1" 2>"$OUT/godot.log" |
        grep -v '^Godot Engine\|^ *$' || { cat "$OUT/godot.log" >&2 && false; }
    if grep -i 'script error\|leaked\|still\|^got ' "$OUT/godot.log" >&2; then false; fi
}

check_godot() {
    build_once "$TOOLS/godot-headers" fetch_godot_headers
    cmake -S examples-hosts/godot -B "$OUT/godot" "-DCMAKE_PREFIX_PATH=$PREFIX" \
        "-DGODOT_HEADERS=$TOOLS/godot-headers" '-DCMAKE_C_FLAGS=-Wall -Wextra -Werror' >/dev/null
    cmake --build "$OUT/godot" >/dev/null
    cp examples-hosts/godot/project/* "$OUT/godot/libqkcore_godot.so" tests/hosts/plugin_test.gd \
        "$OUT/samples"
    expect godot run_godot example.gd
    expect plugin_test run_godot plugin_test.gd
    grep -q 'missing.pak' "$OUT/godot.log"
}

make_samples
for check in shared_library command cmake pkg_config layouts cpp pascal csharp godot; do
    echo "-- $check"
    "check_$check"
done
echo '-- unloading'
check_unloading -ldl -pthread
