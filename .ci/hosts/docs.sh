# shellcheck shell=bash
# A code block after `<!-- example: FILE -->` must be that file, which the other parts run.

for page in README.md docs/{delphi,cpp,godot,csharp,install}.md; do
    examples=$(sed -n 's/^<!-- example: \(.*\) -->$/\1/p' "$page")
    [ -n "$examples" ] || { echo "$page has no example" >&2 && false; }
    for example in $examples; do
        awk -v marker="<!-- example: $example -->" '
            $0 == marker { after = 1 }
            after && /^```/ { if (inside) exit; inside = 1; next }
            inside' "$page" | diff -u --label "$page" - "$example"
    done
done
