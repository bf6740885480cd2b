#!/usr/bin/env bash
# Starts BenchLens from its archive. Measured commands inherit the environment, so this sets nothing that another
# program reads: libraries are found by RPATH, and Qt's plugins by qt.conf. Bash, because dash drops exported functions and
# variables with unusual names.
benchlens_top=$(readlink -f -- "$0") || exit 2
benchlens_top=${benchlens_top%/*/*}

export BENCHLENS_FONTS="$benchlens_top/share/fonts/fonts.conf"

# The folder holds only dot, which `run` never needs.
if [ "${1-}" != run ] && ! command -v dot >/dev/null; then
    export PATH="$PATH:$benchlens_top/libexec/path"
fi
exec "$benchlens_top/libexec/start" "$benchlens_top/libexec/benchlens" "$@"
