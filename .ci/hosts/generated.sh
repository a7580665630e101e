# shellcheck shell=bash

# Prints the folder that build.rs writes to.
generated_folder() {
    cargo build --locked --lib --message-format json-render-diagnostics |
        sed -n 's/.*"build-script-executed","package_id":"path+.*"out_dir":"\([^"]*\)".*/\1/p'
}
