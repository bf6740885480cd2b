#!/usr/bin/env bash
# usage: make-archive.sh PROGRAM FOLDER
# Packs the program with all that it needs into FOLDER/benchlens-VERSION-linux-ARCH.tar.gz. Runs on Debian.
set -euo pipefail
shopt -s inherit_errexit
export LC_ALL=C
unset LD_LIBRARY_PATH LD_PRELOAD
umask 022

fail() {
    echo "make-archive.sh: $*" >&2
    exit 1
}

(($# == 2)) || fail "usage: make-archive.sh PROGRAM FOLDER"
program=$(realpath -e "$1")
output=$(realpath -e "$2")
here=$(dirname "$(realpath "$0")")
system=/usr/lib/$(dpkg-architecture -q DEB_HOST_MULTIARCH)
version=$("$program" --version)
name=benchlens-${version##* }-linux-$(uname -m)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
top=$work/$name
doc=$top/share/doc/benchlens

# No plugin for OpenGL, so the host's graphics driver is never loaded beside our libstdc++.
qt_plugins=(platforms/libqoffscreen.so platforms/libqxcb.so imageformats/libqsvg.so iconengines/libqsvgicon.so
    platforminputcontexts/libcomposeplatforminputcontextplugin.so)
graphviz_plugins=(core dot_layout neato_layout)
fonts=(DejaVuSans DejaVuSans-Bold DejaVuSansMono DejaVuSansMono-Bold)

# Copies a file of the system into the archive, and notes it for the licences.
take() {
    install -D -m "${3:-644}" "$1" "$top/$2"
    realpath "$1" >>"$work/taken"
}

binaries() {
    find "$top" -type f -exec file -N -F $'\t' {} + | awk -F '\t' '$2 ~ /^ ELF/ { print $1 }'
}

add_programs() {
    install -D -s "$program" "$top/libexec/benchlens"
    take /usr/bin/dot libexec/dot 755
    for plugin in "${qt_plugins[@]}"; do
        take "$system/qt6/plugins/$plugin" "lib/qt6/$plugin"
    done
    for plugin in "${graphviz_plugins[@]}"; do
        take "$system/graphviz/libgvplugin_$plugin.so.6" "lib/graphviz/libgvplugin_$plugin.so.6"
    done
    printf '[Paths]\nPrefix = ..\nPlugins = lib/qt6\n' >"$top/libexec/qt.conf"
}

add_libraries() {
    local needed of_glibc
    needed=$(binaries | xargs -d '\n' ldd)
    ! grep 'not found' <<<"$needed" >&2 || fail "libraries are missing"
    of_glibc=$(dpkg-query -L libc6 | sed 's|.*/||')
    while read -r soname path; do
        if grep -qxF "$soname" <<<"$of_glibc"; then
            take "$path" "lib/glibc/$soname"
        else
            take "$path" "lib/$soname"
        fi
    done < <(awk '$2 == "=>" { print $1, $3 }' <<<"$needed" | sort -u)
    # An old host's name services ask for these, and its own would not fit our libc.
    for soname in libdl.so.2 libpthread.so.0 librt.so.1; do
        take "$system/$soname" "lib/glibc/$soname"
    done
    take "$(patchelf --print-interpreter "$program")" libexec/ld.so 755

    # A program's RPATH, unlike a RUNPATH, outranks LD_LIBRARY_PATH and holds for every library that has neither.
    binaries | while read -r binary; do
        if [[ $(readelf -d "$binary") =~ \(R(UN)?PATH\) ]]; then
            patchelf --remove-rpath "$binary"
        fi
    done
    for binary in benchlens dot; do
        patchelf --force-rpath --set-rpath "\$ORIGIN/../lib" "$top/libexec/$binary"
    done
    GVBINDIR=$top/lib/graphviz "$top/libexec/dot" -c
}

add_fonts() {
    for font in "${fonts[@]}"; do
        take "/usr/share/fonts/truetype/dejavu/$font.ttf" "share/fonts/dejavu/$font.ttf"
    done
    install -m 644 "$here/archive/fonts.conf" "$top/share/fonts"
    # Fontconfig is moved only by a variable, which measured commands would obey too. Our copy reads another, whose
    # name is as long.
    sed -i 's/FONTCONFIG_FILE\x00/BENCHLENS_FONTS\x00/' "$top/lib/libfontconfig.so.1"
    grep -q BENCHLENS_FONTS "$top/lib/libfontconfig.so.1" || fail "fontconfig's variable was not found"
}

oldest_glibc() {
    binaries | grep -v -e /lib/glibc/ -e '/ld\.so$' | xargs -d '\n' readelf -W --version-info |
        sed -nE 's/.*Name: GLIBC_(2\.[0-9]+).*/\1/p' | sort -V | tail -n 1
}

add_launchers() {
    install -D "$here/archive/launcher.sh" "$top/bin/benchlens"
    install -D "$here/archive/dot.sh" "$top/libexec/path/dot"
    install "$here/archive/start.sh" "$top/libexec/start"
    sed -i "s/@GLIBC_MINOR@/${glibc#2.}/" "$top/libexec/start"
}

add_manual() {
    install -D -m 644 -t "$doc" "$here/../README.md" "$here/copyright"
    cp -r --no-preserve=mode "$here/../docs" "$doc"
    cat >"$top/README" <<'END'
Run bin/benchlens to open the window, or bin/benchlens --help for the commands. Nothing needs to be installed.
The manual is in share/doc/benchlens/docs: start with guide.md, or with measuring.md for a gate in CI.
END
    install -D -m 644 "$here/completion.bash" "$top/share/bash-completion/completions/benchlens"
    mkdir -p "$top/share/man/man1"
    "$here/manpage" "$program" >"$top/share/man/man1/benchlens.1"
}

# dpkg knows some of /usr/lib as /lib.
package_of() {
    local owner
    owner=$(dpkg-query -S "$1" 2>/dev/null || dpkg-query -S "${1#/usr}") || fail "no package holds $1"
    echo "${owner%%: *}"
}

add_licences() {
    local packages licences=$top/share/licenses
    packages=$(
        sort -u "$work/taken" | while read -r path; do package_of "$path"; done
        # What is compiled into the program.
        grep -oE 'lib[a-z-]+-dev$' "$here/copyright"
        # libboost-dev only points to this one.
        package_of /usr/include/boost/version.hpp
    )
    mapfile -t packages < <(sort -u <<<"$packages")
    for package in "${packages[@]%:*}"; do
        install -D -m 644 "/usr/share/doc/$package/copyright" "$licences/$package/copyright"
    done
    cp -rL /usr/share/common-licenses "$licences"
    {
        cat <<END
BenchLens is distributed under common-licenses/GPL-3; see ../doc/benchlens/copyright.

This archive holds files or code of the Debian $(cat /etc/debian_version) packages below. Each has its notices in the folder of its
name. What they call /usr/share/common-licenses is common-licenses here. Graphviz is a separate program.

To get a package's source, run \`apt-get source SOURCE=VERSION\` on Debian, or look it up on snapshot.debian.org.
The files are Debian's, except that their library search paths are changed, and that libfontconfig reads the
variable BENCHLENS_FONTS in place of FONTCONFIG_FILE.

END
        # shellcheck disable=SC2016
        dpkg-query -W -f '${Package;-28} ${Version;-32} ${source:Package}=${source:Version}\n' "${packages[@]}"
    } >"$licences/README"
}

add_programs
add_libraries
add_fonts
glibc=$(oldest_glibc)
grep -qF "glibc $glibc " "$here/../docs/install.md" || fail "docs/install.md must say that this needs glibc $glibc"
add_launchers
add_manual
add_licences
# gzip, because a minimal system has no xz.
tar -C "$work" --sort=name --owner=0 --group=0 --numeric-owner -czf "$work/archive" "$name"
mv "$work/archive" "$output/$name.tar.gz"
echo "$output/$name.tar.gz: $(du -m --apparent-size "$output/$name.tar.gz" | cut -f 1) MiB;" \
    "uses the host's glibc from $glibc on, and else its own"
