# Sourced by bin/start and bin/test, with $root set to the checkout. It must run on macOS's bash 3.2.

venv="$root/.venv"

fail() {
    echo "$1" >&2
    exit 2
}

make_venv() {
    local python
    for python in python3 python3.14 python3.13 python3.12 python3.11; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            "$python" -m venv --clear "$venv" >&2 ||
                fail "$venv could not be made. On Debian and Ubuntu, install python3-venv first."
            return
        fi
    done
    fail "QG Platform needs Python 3.11 or newer, and none is on the PATH."
}

pip_install() {
    "$venv/bin/python" -m pip install --disable-pip-version-check "$@" >&2
}

# PyPI's torch for Linux brings several gigabytes of CUDA libraries, which are useless without an NVIDIA GPU.
install_cpu_torch_unless_gpu() {
    if [ "$(uname -s)" != Linux ] || nvidia-smi -L >/dev/null 2>&1; then
        return
    fi
    local torch
    torch="$(grep -o '^torch==[0-9.]*' "$root/requirements.txt")+cpu"
    echo "There is no NVIDIA GPU, so the CPU build of torch is used." >&2
    pip_install --no-deps "$torch" 2>/dev/null ||
        pip_install --no-deps --index-url https://download.pytorch.org/whl/cpu "$torch"
}

install_product() {
    install_cpu_torch_unless_gpu
    pip_install --editable "$root"
}

install_tools() {
    pip_install --requirement "$root/requirements-dev.txt"
}

# when_changed FUNCTION FILE...: call the function unless it has already succeeded with these very files.
when_changed() {
    local step="$1" stamp="$venv/$1.done" checksums
    shift
    checksums="$(cksum "$@")"
    if [ "$checksums" != "$(cat "$stamp" 2>/dev/null)" ]; then
        "$step"
        echo "$checksums" >"$stamp"
    fi
}

if [ ! -x "$venv/bin/python" ] || [ ! -x "$venv/bin/pip" ]; then
    make_venv
fi
when_changed install_product "$root/requirements.txt" "$root/pyproject.toml"
