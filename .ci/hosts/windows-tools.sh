# shellcheck shell=bash
# Sourced after install.sh: sets up Rust for Windows, and wine to run what it builds.

WINDOWS_CPUS=(i686 x86_64)
RUST_VERSION=$(rustc --version | cut -d' ' -f2)
RUST_SYSROOT=$TOOLS/sysroot-$RUST_VERSION

# Builds the standard library for Windows from source, which needs no access to rustup's server.
build_windows_std() {
    local source=$TOOLS/rust-src-$RUST_VERSION stub=$RUST_SYSROOT/stub cpu target out object
    local library=$source/lib/rustlib/src/rust/library
    [ -d "$library" ] ||
        micromamba create -q -y -p "$source" -c conda-forge --no-deps "rust-src=$RUST_VERSION"
    mkdir -p "$stub/src"
    : >"$stub/src/lib.rs"
    printf '[package]\nname = "stub"\nedition = "2021"\n[workspace]\n' >"$stub/Cargo.toml"
    for cpu in "${WINDOWS_CPUS[@]}"; do
        target=$cpu-pc-windows-gnu
        out=$RUST_SYSROOT/lib/rustlib/$target/lib
        mkdir -p "$out"
        (cd "$stub" && RUSTC_BOOTSTRAP=1 __CARGO_TESTS_ONLY_SRC_ROOT=$library \
            cargo build -q --release --target "$target" --target-dir target \
            -Zbuild-std=std,panic_unwind,panic_abort,test)
        cp "$stub/target/$target/release/deps/"*.rlib "$out"
        rm "$out"/libstub-*
        for object in rsbegin rsend; do
            RUSTC_BOOTSTRAP=1 rustc --target "$target" -O --emit=obj -o "$out/$object.o" \
                "$library/rtstartup/$object.rs"
        done
    done
    rm -rf "$stub"
}

create_wine_prefix() {
    wineboot --init
    wineserver --wait
    local pair
    for pair in i686:syswow64 x86_64:system32; do
        "${pair%:*}-w64-mingw32-gcc" -shared -O2 .ci/hosts/bcryptprimitives.c -Wl,--kill-at \
            -ladvapi32 -o "$WINEPREFIX/drive_c/windows/${pair#*:}/bcryptprimitives.dll"
    done
}

need_architecture i386
need_packages {gcc,g++}-mingw-w64-{i686,x86-64}-win32 wine wine64 wine32:i386

export WINEPREFIX=$TOOLS/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
# wine takes the encoding of file names from the locale.
export LC_ALL=C.UTF-8
# wine's dbghelp crashes on 32-bit backtraces, which would hide the failure that asked for one.
export RUST_BACKTRACE=0
build_once "$RUST_SYSROOT" build_windows_std
build_once "$WINEPREFIX" create_wine_prefix

for variable in CARGO_TARGET_{I686,X86_64}_PC_WINDOWS_GNU; do
    export "${variable}_RUSTFLAGS=--sysroot $RUST_SYSROOT" "${variable}_RUNNER=wine"
done
# That standard library has no bitcode to optimize across.
export CARGO_PROFILE_RELEASE_LTO=false
