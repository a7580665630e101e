#!/usr/bin/env bash
# Has what qkcore writes read by programs that it has no part in.
set -euo pipefail
cd "$(dirname "$0")/.."

# shellcheck source=.ci/install.sh
. .ci/install.sh
# shellcheck source=.ci/python.sh
. .ci/python.sh
need_packages libphysfs-dev libzip-dev unzip zip darkplaces-server ioquake3-server

cargo build --locked
project=$PWD
PATH=$(realpath "${CARGO_TARGET_DIR:-target}/debug"):$PATH
export QKC_TYPES=$project/examples-c/sample/types.json
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
cc -Wall -Wextra -Werror "$project/tests/interop/read_back.c" -lphysfs -lzip -o read_back

# `before` is packed, and `after` is what the edits must make of it.
mkdir -p before/maps before/attic before/ObjectData
seq 1 100000 >before/maps/long.txt
seq 1 1000000 >before/huge.txt
: >before/empty
echo 'echo the config was not edited' | tee before/default.cfg before/attic/old.cfg >before/edited.cfg
# shellcheck disable=SC2016 # These dollars are JSON's.
hat='{"$class": "class WizItemTemplate", "m_adjectiveList": ["tall", "", "blue"], "m_rarity": "Epic",
  "m_behaviors": [{"$class": "class GlowBehaviorTemplate", "m_behaviorName": "GlowBehavior"}, null]}'
# Through shallow data, which fills in the defaults.
qkc encode - -o - --shallow --mask 7 <<<"$hat" | qkc decode - --shallow --mask 7 |
    qkc encode - -o before/ObjectData/Hat.xml --bind --flags 15
cp -r before after
echo 'echo a config from an edited archive' >after/edited.cfg
echo new >after/maps/café.txt
mv after/maps/long.txt after/moved.txt
rm -r after/attic
name=$(printf 'Hat%.0s' {1..60})
qkc set after/ObjectData/Hat.xml / m_objectName "$name"
qkc set after/ObjectData/Hat.xml / m_baseCost 12.5
mapfile -t names < <(find after -type f -printf '%P\n')

edit() {
    qkc put "$1" edited.cfg after/edited.cfg
    qkc put "$1" maps/ after/maps/café.txt
    qkc mv "$1" maps/long.txt moved.txt
    qkc rm "$1" attic
    qkc set "$1" ObjectData/Hat.xml m_objectName "$name"
    qkc set "$1" ObjectData/Hat.xml m_baseCost 12.5
}

qkc pack before -o ours.pak
qkc pack before -o ours.pk3
qkc pack before -o v1.wad --format kiwad --wad-version 1
qkc pack before -o v2.wad --format kiwad --wad-flags 1
# Info-ZIP's, with folder records and extra fields; with data descriptors; and with ZIP64.
(cd before && zip -qr ../plain.pk3 . && zip -qr - . | cat >../streamed.pk3 && zip -qr -fz ../wide.pk3 .)
for archive in *.pak *.pk3 *.wad; do
    edit "$archive"
done
qkc convert ours.pak -o converted.pk3

./read_back physfs ours.pak after "${names[@]}"
for archive in *.pk3; do
    ./read_back physfs "$archive" after "${names[@]}"
    ./read_back libzip "$archive" after "${names[@]}"
    unzip -tq "$archive"
done
for archive in *.wad; do
    python "$project/tests/interop/katsuba_reads.py" "$archive" after "$QKC_TYPES"
done

# The servers run in a network namespace of their own, which has no interface that is up.
runs_config() {
    local log
    log=$(HOME=$work timeout 60 unshare --net --map-root-user "$@" +exec edited.cfg +quit </dev/null 2>&1) ||
        { echo "$log" && false; }
    grep 'a config from an edited archive' <<<"$log" || { echo "$log" && false; }
}
for archive in ours.pak ours.pk3 plain.pk3; do
    rm -rf id1 && mkdir -p id1 home/id1 && cp "$archive" "id1/pak0.${archive##*.}"
    runs_config /usr/games/darkplaces-server -basedir . -nohome +sv_public 0
    [[ $archive = *.pak ]] || runs_config /usr/lib/ioquake3/ioq3ded +set dedicated 1 +set net_enabled 0 \
        +set fs_basepath . +set fs_homepath home +set com_basegame id1
done
