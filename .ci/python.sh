# shellcheck shell=bash
# Sourced after install.sh: puts a Python with the katsuba wheel and the linters on the PATH.

python3 -c 'import ensurepip' 2>/dev/null || need_packages python3-venv
[ -x "$TOOLS/python/bin/pip" ] || python3 -m venv "$TOOLS/python"
PATH=$TOOLS/python/bin:$PATH
pip install --quiet --disable-pip-version-check katsuba==0.4.0 mypy==1.13.0 ruff==0.8.4
