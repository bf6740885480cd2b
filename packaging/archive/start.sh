#!/usr/bin/env bash
# usage: start PROGRAM [ARGUMENT...]. Runs one of the archive's programs.
# The host's glibc is preferred, because the host's locales, name services and preloaded libraries are made for it.
benchlens_oldest=@GLIBC_MINOR@
benchlens_glibc=$(getconf GNU_LIBC_VERSION 2>/dev/null)
benchlens_glibc=${benchlens_glibc#glibc 2.}
if [ "${benchlens_glibc%%.*}" -ge "$benchlens_oldest" ] 2>/dev/null; then
    exec "$@"
fi
# Qt takes the loader for the program, so it lies beside qt.conf. It expands $ORIGIN itself.
# shellcheck disable=SC2016
exec "${0%/*}/ld.so" --library-path '$ORIGIN/../lib/glibc' "$@"
