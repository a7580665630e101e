# shellcheck shell=bash
# Sourced by the CI scripts: installs tools, and only those that are missing.

# Tools that are not Debian's go here. It can be cached between runs.
TOOLS=${QKCORE_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/qkcore-tools}
mkdir -p "$TOOLS"

as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

need_packages() {
    local package missing=()
    for package in "$@"; do
        [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] ||
            missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

need_architecture() {
    dpkg --print-foreign-architectures | grep -qx "$1" || as_root dpkg --add-architecture "$1"
}

# build_once FOLDER COMMAND...: runs the command that fills the folder, unless it has finished before.
build_once() {
    local folder=$1
    shift
    [ ! -e "$folder/.finished" ] || return 0
    rm -rf "$folder"
    "$@"
    touch "$folder/.finished"
}

need_packages gcc libc6-dev shellcheck valgrind

export VALGRIND_OPTS=--suppressions=$PWD/.ci/valgrind.supp
