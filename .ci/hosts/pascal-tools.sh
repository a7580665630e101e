# shellcheck shell=bash
# Sourced after install.sh: sets up Free Pascal for Linux, and for 32- and 64-bit Windows.

need_packages fp-compiler fp-units-rtl fp-utils fpc-source
PASCAL_VERSION=$(fpc -iV)
PASCAL_CROSS=$TOOLS/fpc-$PASCAL_VERSION

# build_pascal_runtime COMPILER SYSTEM CPU
build_pascal_runtime() {
    local rtl=/usr/share/fpcsrc/$PASCAL_VERSION/rtl unit
    local options=(-n -v0 "-T$2" "-FU$2" "-Fu$rtl/"{inc,"$3","$2",win,objpas}
        "-Fi$rtl/"{inc,"$3","$2",win,win/wininc,objpas,objpas/sysutils,objpas/classes})
    mkdir "$2"
    "$1" "${options[@]}" -Us -Sg "$rtl/$2/system.pp"
    for unit in inc/uuchar.pp objpas/objpas.pp "$2/buildrtl.pp" inc/heaptrc.pp; do
        "$1" "${options[@]}" "$rtl/$unit"
    done
}

# Debian has neither a compiler for i386 on amd64 nor the run-time library for Windows.
build_pascal_cross() (
    local compiler=/usr/share/fpcsrc/$PASCAL_VERSION/compiler
    mkdir -p "$PASCAL_CROSS/obj"
    cd "$PASCAL_CROSS" || return
    fpc -v0 -FUobj -o./msg2inc "$compiler/utils/msg2inc.pp"
    ./msg2inc "/usr/lib/x86_64-linux-gnu/fpc/$PASCAL_VERSION/msg/errore.msg" obj/msg msg
    fpc -v0 -O2 -Sg -di386 -FUobj -Fiobj -F{u,i}"$compiler"/{i386,x86,systems} "-Fi$compiler" \
        -o./ppc386 "$compiler/pp.pas"
    build_pascal_runtime ./ppc386 win32 i386
    build_pascal_runtime fpc win64 x86_64
)

build_once "$PASCAL_CROSS" build_pascal_cross
