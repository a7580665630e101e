# shellcheck shell=bash
# `cargo install`, from the packaged crate and from a git URL.

BUILD=${CARGO_TARGET_DIR:-$REPO/target}/crate

# install_and_run ROOT OPTION...: unoptimized, since the files that it gets are what is in question.
install_and_run() (
    cd "$WORK" || return
    cargo install -q --locked --debug --config 'profile.dev.package."*".opt-level=0' \
        --target-dir "$BUILD" --root "$@"
    "$1/bin/qkc" get "$REPO/examples-c/sample/start.qkm" worldspawn:b message | grep -x 'The Cellar'
)

list_files() {
    find "$1" -printf '%p %s %T@\n' | sort
}

rm -f "$BUILD"/package/*.crate
cargo package -q --locked --no-verify --allow-dirty --target-dir "$BUILD"
mkdir "$WORK/unpacked"
tar -xmf "$BUILD"/package/*.crate -C "$WORK/unpacked" --strip-components 1
list_files "$WORK/unpacked" >"$WORK/before"
install_and_run "$WORK/from-crate" --path "$WORK/unpacked"
list_files "$WORK/unpacked" | diff -u "$WORK/before" -

# A repository of its own, since this one may be shallow. Cargo keeps a clone for each path.
source=$TOOLS/git-source
rm -rf "$source"
git init -q -b main "$source"
git ls-files -z --cached --others --exclude-standard | xargs -0 cp --parents -t "$source"
git -C "$source" add -A
git -C "$source" -c user.name=CI -c user.email= commit -qm 'The tree under test'
install_and_run "$WORK/from-git" --git "file://$source" qkcore
