# shellcheck shell=bash
# Sourced by the CI scripts: installs tools, and only those that are missing.

# Tools that are not Debian's go here. It can be cached between runs.
TOOLS=${QKCORE_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/qkcore-tools}
mkdir -p "$TOOLS"

need_packages() {
    local package missing=() as_root=()
    for package in "$@"; do
        [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] ||
            missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    [ "$(id -u)" -eq 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

need_packages gcc libc6-dev shellcheck valgrind
