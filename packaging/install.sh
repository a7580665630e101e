#!/bin/sh
# Builds qkcore, and installs the libraries, the command, the headers and the package files.
set -eu

usage() {
    cat <<'END'
usage: packaging/install.sh [--prefix DIR] [--libdir DIR] [--target TRIPLE] [--profile NAME]

  --prefix   where to install (/usr/local); DESTDIR is put in front of it, for staging
  --libdir   the libraries' folder, relative to the prefix (lib)
  --target   a Rust target for Linux, or for Windows with mingw (this machine's)
  --profile  the Cargo profile (release)
END
}

fail() {
    echo "install.sh: $1" >&2
    exit 2
}

prefix=/usr/local libdir=lib target='' profile=release
while [ $# -gt 0 ]; do
    case $1 in
    -h | --help) usage && exit ;;
    --prefix=* | --libdir=* | --target=* | --profile=*) option=${1%%=*} value=${1#*=} ;;
    --prefix | --libdir | --target | --profile)
        [ $# -ge 2 ] || fail "$1 needs a value"
        option=$1 value=$2
        shift
        ;;
    *) usage >&2 && exit 2 ;;
    esac
    shift
    case $option in
    --prefix) prefix=$value ;;
    --libdir) libdir=${value%/} ;;
    --target) target=$value ;;
    --profile) profile=$value ;;
    esac
done
case /$libdir/ in //* | */./* | */../*) fail "--libdir must name a folder below the prefix" ;; esac
root=${DESTDIR:-}$prefix
case $root in /* | ?:*) ;; *) root=$PWD/$root ;; esac
cd "$(dirname "$0")/.."

version=$(cargo pkgid | sed 's/.*[#@]//')
# Releases of one series serve the same compiled hosts.
case $version in 0.*) series=${version%.*} ;; *) series=${version%%.*} ;; esac
case ${target:-$(rustc -vV | sed -n 's/^host: //p')} in
*-linux-gnu*)
    shared=$libdir/libqkcore.so.$version import='' exe=''
    static_libs='-lpthread -ldl -lm -Wl,-z,nodelete'
    ;;
*-windows-gnu)
    shared=bin/qkcore.dll import=$libdir/libqkcore.dll.a exe=.exe
    static_libs='-lws2_32 -luserenv -lntdll -lbcrypt'
    ;;
*) fail "only Linux and mingw targets are known; elsewhere, use cargo build --release" ;;
esac
pointer_size=$(($(rustc --print cfg ${target:+--target "$target"} |
    sed -n 's/^target_pointer_width="\(.*\)"/\1/p') / 8))

QKCORE_SONAME=libqkcore.so.$series cargo build --locked --profile "$profile" \
    ${target:+--target "$target"}
built=$(cargo metadata --no-deps --format-version 1 | sed 's/.*"target_directory":"\([^"]*\)".*/\1/')
built=$built/$target/$(echo "$profile" | sed 's/^dev$/debug/')

# put MODE FILE PATH-BELOW-THE-PREFIX
put() {
    install -D -m "$1" "$2" "$root/$3"
    echo "installed $root/$3"
}

# The package files find the prefix from where they are, so the tree can be moved.
fill() {
    sed -e "s|@VERSION@|$version|; s|@SERIES@|$series|; s|@LIBDIR@|$libdir|" \
        -e "s|@UP@|$(echo "$libdir" | sed 's|[^/][^/]*|..|g')|; s|@POINTER_SIZE@|$pointer_size|" \
        -e "s|@SHARED@|$shared|; s|@IMPORT@|$import|; s|@STATIC_LIBS@|$static_libs|" \
        "packaging/$1.in" >"$built/$1"
    put 644 "$built/$1" "$libdir/$2/$1"
}

put 755 "$built/qkc$exe" "bin/qkc$exe"
put 644 "$built/libqkcore.a" "$libdir/libqkcore.a"
if [ -n "$import" ]; then
    put 755 "$built/qkcore.dll" "$shared"
    put 644 "$built/libqkcore.dll.a" "$import"
    put 644 include/qkcore.def "$libdir/qkcore.def"
else
    put 755 "$built/libqkcore.so" "$shared"
    ln -sf "libqkcore.so.$version" "$root/$libdir/libqkcore.so.$series"
    ln -sf "libqkcore.so.$series" "$root/$libdir/libqkcore.so"
fi
for file in include/*.h include/*.hpp; do put 644 "$file" "$file"; done
for file in include/*.pas include/*.cs LICENSE-*; do put 644 "$file" "share/qkcore/${file#*/}"; done
fill qkcore.pc pkgconfig
fill qkcore-config.cmake cmake/qkcore
fill qkcore-config-version.cmake cmake/qkcore

# The loader finds libraries in the system's folders through a cache.
if [ -z "${DESTDIR:-}$target" ] && [ "$(id -u)" -eq 0 ]; then
    case $prefix in /usr | /usr/local) ldconfig ;; esac
fi
