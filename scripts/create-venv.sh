#!/usr/bin/env bash
# Usage: create-venv.sh DIRECTORY PYTHON VERSION...
# Creates a virtual environment with uv in it, on one of the Python VERSIONs. An empty PYTHON is searched for.
set -euo pipefail
directory=$1 requested_python=$2
shift 2
versions=("$@")

# Usage: resolve_python COMMAND VERSION. Prints the interpreter's path, or fails if it is not Python VERSION.
resolve_python() {
    local probe='import sys; sys.exit(1) if "%d.%d" % sys.version_info[:2] != sys.argv[1] else print(sys.executable)'
    # A pyenv shim runs only the selected version, which .python-version sets unless PYENV_VERSION overrides it.
    "$1" -c "$probe" "$2" 2>/dev/null || PYENV_VERSION=$2 "$1" -c "$probe" "$2" 2>/dev/null
}

find_python() {
    local version candidate candidates
    for version in "${versions[@]}"; do
        candidates=("$requested_python")
        if [ -z "$requested_python" ]; then
            candidates=("$directory/bin/python")
            while read -r candidate; do candidates+=("$candidate"); done < <(
                type -ap "python$version" python3 || true
                uv python find --system --no-project "$version" 2>/dev/null
            )
        fi
        for candidate in "${candidates[@]}"; do
            resolve_python "$candidate" "$version" && return
        done
    done
    return 1
}

if ! python=$(find_python); then
    problem=${requested_python:+$requested_python is not that version}
    echo "$directory needs Python $1, and ${problem:-none was found}." \
        "Install it with \`uv python install $1\` or \`pyenv install $1\`, then run make again." >&2
    exit 1
fi

if ! [ "$directory/bin/python" -ef "$python" ]; then
    "$python" -m venv --clear "$directory"
fi
if ! [ -x "$directory/bin/uv" ]; then
    "$directory/bin/python" -m ensurepip >/dev/null
    "$directory/bin/python" -m pip install --quiet --disable-pip-version-check \
        "$(grep '^uv==' "$(dirname "$0")/../constraints.txt")"
fi
