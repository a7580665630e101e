#!/usr/bin/env bash
# Checks qkcore as its hosts get it: installed, from each language, on Linux and under wine.
# usage: .ci/hosts.sh [docs] [linux] [i686] [x86_64] [crate]      (default: all)
set -euo pipefail
shopt -s inherit_errexit
cd "$(dirname "$0")/.."

# shellcheck source=.ci/install.sh
. .ci/install.sh

REPO=$PWD
WORK=$(mktemp -d)
trap 'rm -rf "$WORK"' EXIT

[ $# -gt 0 ] || set -- docs linux i686 x86_64 crate
for part in "$@"; do
    # Each part has a shell of its own, since it sets the tools for its platform.
    (
        case $part in
        docs) . .ci/hosts/docs.sh ;;
        linux) . .ci/hosts/linux.sh ;;
        i686 | x86_64) CPU=$part && . .ci/hosts/windows.sh ;;
        crate) . .ci/hosts/crate.sh ;;
        *) echo "no such part: $part" >&2 && exit 2 ;;
        esac
    )
    echo "== $part passed, at $SECONDS s"
done
